import Module from 'node:module';
import { Blobs, createPixels, encodePng, pictureFromBytes, Reporter } from '../index.js';

test('without sharp, an image fails with a next step, and no stand-in hides it', async () => {
  const blobs = new Blobs(new Reporter());
  const key = blobs.addImage('a', pictureFromBytes(await encodePng(createPixels(1, 1)), {}));
  vi.spyOn(Module.prototype, 'require').mockImplementation(() => {
    throw new Error('Could not load the "sharp" module\nPossible solutions: many');
  });
  await expect(blobs.pixels(key)).rejects.toMatchObject({
    code: 'missing-dependency',
    message: 'The image library sharp cannot be loaded (Could not load the "sharp" module).',
    hint: expect.stringContaining('npm install'),
  });
});
