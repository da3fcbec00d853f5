import type { Codec } from './codec.js';
import { jpeg } from './jpeg.js';
import { png } from './png.js';
import { tga } from './tga.js';

/** In the order they are tried: formats with a weak signature come last. */
export const CODECS: readonly Codec[] = [png, jpeg, tga];
