import { fstatSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { tempFolder } from '#test/support/folders.js';
import { borrowDescriptor } from './descriptors.js';

test('an owner keeps its descriptor until the event loop turns', async () => {
  const [owner, path] = [{}, join(tempFolder({ file: 'abc' }), 'file')];
  const descriptor = borrowDescriptor(owner, path);
  expect(borrowDescriptor(owner, path)).toBe(descriptor);
  expect(fstatSync(descriptor).size).toBe(3);
  await setImmediate();
  expect(() => fstatSync(descriptor)).toThrow(/EBADF/);
});

test('a long search that never waits holds only a few', () => {
  const path = join(tempFolder({ file: 'abc' }), 'file');
  const descriptors = Array.from({ length: 100 }, () => borrowDescriptor({}, path));
  expect(new Set(descriptors).size).toBeLessThan(10);
});
