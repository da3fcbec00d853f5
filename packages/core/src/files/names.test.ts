import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { safePath, UniqueNames } from './names.js';

test('no text leads out of a folder, on any system, and a safe path stays as it is', () => {
  const awkward = fc.string({
    unit: fc.constantFrom('.', '..', ' ', '/', '\\', ':', 'a', 'con', '\0', 'é'.repeat(30)),
  });
  const staysInside = (text) => {
    const path = safePath(text);
    expect(posix.join('/out', path)).toBe(`/out/${path}`);
    expect(win32.join('C:\\out', path)).toBe(`C:\\out\\${path.replaceAll('/', '\\')}`);
    expect(path).not.toMatch(/[. ](\/|$)/);
    expect(safePath(path)).toBe(path);
  };
  fc.assert(fc.property(awkward, staysInside), {
    seed: 1,
    numRuns: 5000,
    examples: [['a/ ../ ../x']],
  });
});

test('names that differ only in case are told apart', () => {
  const names = new UniqueNames();
  expect(['a', 'A', 'a-2'].map((stem) => names.take(stem, '.png'))).toEqual([
    'a.png',
    'A-2.png',
    'a-2-2.png',
  ]);
});
