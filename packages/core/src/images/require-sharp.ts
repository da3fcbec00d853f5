import { createRequire } from 'node:module';
import type Sharp from 'sharp';

/** In a file of its own because the command's build replaces it, to start sharp from bytecode. */
export const requireSharp = (): typeof Sharp => createRequire(import.meta.url)('sharp');
