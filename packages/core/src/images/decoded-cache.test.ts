import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { decodeShared, forgetDecodedPictures } from './decoded-cache.js';
import { lazyPicture } from './picture.js';
import { createPixels } from './pixels.js';

const SIZE = { width: 2, height: 2 };
const newPicture = () => lazyPicture(SIZE, () => createPixels(2, 2));

test('a picture is decoded once, until it is forgotten', async () => {
  const picture = newPicture();
  const first = await decodeShared(picture, SIZE);
  expect(await decodeShared(picture, SIZE)).toBe(first);
  forgetDecodedPictures();
  expect(await decodeShared(picture, SIZE)).not.toBe(first);
});

test('the cache does not keep a picture alive, nor the source behind it', async () => {
  const reference = new WeakRef(newPicture());
  await decodeShared(reference.deref(), SIZE);
  await setTimeout();
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  expect(reference.deref()).toBeUndefined();
});
