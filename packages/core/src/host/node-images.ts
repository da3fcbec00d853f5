import { createRequire } from 'node:module';
import type Sharp from 'sharp';
import { bytesOf } from '../collections.js';
import { LevelportError } from '../diagnostics.js';
import { LIMITS } from '../limits.js';
import { type ImageLibrary, LOSSY_QUALITY } from './host.js';

/** Loading sharp takes longer than many whole conversions, so it waits for its first use. */
async function loadSharp(): Promise<typeof Sharp> {
  try {
    // This takes a third of the time of `import()`.
    const sharp: typeof Sharp = createRequire(import.meta.url)('sharp');
    sharp.cache(false);
    return sharp;
  } catch (error) {
    throw new LevelportError(
      'missing-dependency',
      `The image library sharp cannot be loaded (${(error as Error).message.split('\n')[0]}).`,
      {},
      'Install levelport again on this machine, with `npm install --include=optional`: the binary of sharp is an optional package, made for one system.',
    );
  }
}

export const images: ImageLibrary = {
  async decode(bytes, _format, failOn) {
    const sharp = await loadSharp();
    const limitInputPixels = LIMITS.imagePixels.most;
    const { data, info } = await sharp(bytes, { limitInputPixels, failOn, ignoreIcc: true })
      .toColourspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, data: bytesOf(data) };
  },
  async encode({ width, height, data }, format) {
    const sharp = await loadSharp();
    return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false })
      .toFormat(format, { quality: LOSSY_QUALITY })
      .toBuffer();
  },
};
