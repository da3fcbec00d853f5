import { createRequire } from 'node:module';
import type Sharp from 'sharp';

/** A file of its own, because the command's build puts a quicker way to the same module here. */
export const requireSharp = () => createRequire(import.meta.url)('sharp') as typeof Sharp;
