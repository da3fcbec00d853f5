import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { legalName, legalPath, safeName, safePath, UniqueNames } from './names.js';

test.each([safePath, legalPath])('no text leads out of a folder, and %o is stable', (pathOf) => {
  const awkward = fc.string({
    unit: fc.constantFrom('.', '..', ' ', '/', '\\', ':', 'a', 'con', '\0', 'é'.repeat(30)),
  });
  const staysInside = (text) => {
    const path = pathOf(text);
    expect(posix.join('/out', path)).toBe(`/out/${path}`);
    expect(win32.join('C:\\out', path)).toBe(`C:\\out\\${path.replaceAll('/', '\\')}`);
    expect(path).not.toMatch(/[. ](\/|$)/);
    expect(pathOf(path)).toBe(path);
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

test('so are two spellings of an accent, and letters that share a capital', () => {
  const names = new UniqueNames(['caf\u00e9', 'σ']);
  expect([names.take('cafe\u0301'), names.take('ς')]).toEqual(['cafe\u0301-2', 'ς-2']);
});

test.each([
  ['COM¹.txt', 'COM¹_.txt'],
  ['nul .txt', 'nul_ .txt'],
  ['CONIN$', 'CONIN$_'],
  ['aux.tar.gz', 'aux_.tar.gz'],
  ['console.txt', 'console.txt'],
])('%s is no device on Windows as %s', (name, expected) => {
  expect([legalName(name), safeName(name)]).toEqual([expected, expected]);
});

test('a legal name may be as long as file systems allow, and a safe one is short', () => {
  const name = `${'ж'.repeat(125)}.webp`;
  expect(legalName(name)).toBe(name);
  expect(Buffer.byteLength(legalName(`a${name}`))).toBe(255);
  expect(safeName(name)).toBe(`${'ж'.repeat(33)}-d6757821.webp`);
});
