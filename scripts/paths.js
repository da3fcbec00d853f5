import { fileURLToPath } from 'node:url';

/** An absolute path from one that is relative to the checkout. */
export const fromRoot = (path = '') => fileURLToPath(new URL(`../${path}`, import.meta.url));
