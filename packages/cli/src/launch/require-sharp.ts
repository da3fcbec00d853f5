import { createRequire } from 'node:module';
import type Sharp from 'sharp';

/** The version of sharp whose JavaScript the build joined into `sharp.cjs`. */
declare const JOINED_SHARP_VERSION: string;

const requireHere = createRequire(import.meta.url);

/**
 * Node takes 50 ms to find and read the sixty files of sharp and its dependencies. Their joined copy
 * is used where it is of the very version that is installed, and with that one's native part.
 */
export function requireSharp(): typeof Sharp {
  try {
    const requireAsSharp = createRequire(requireHere.resolve('sharp'));
    if (requireAsSharp('../package.json').version === JOINED_SHARP_VERSION) {
      return requireHere('./sharp.cjs')(requireAsSharp);
    }
  } catch {
    // The installed one may still work, and otherwise says best what is wrong.
  }
  return requireHere('sharp');
}
