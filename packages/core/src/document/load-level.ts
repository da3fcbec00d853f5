import type { BlobKey, Level } from '../level/types.js';
import { readLevelDocument } from './index.js';

/** A level with the way to its files. `JSON.stringify` gives the plain level again. */
export interface FetchedLevel extends Level {
  /** The address of an image, buffer or attachment of the level. */
  urlOf(key: BlobKey): string;
}

/**
 * Fetches a `level.json`. Its images and buffers are left for the game to load.
 *
 * @example
 * const level = await loadLevel('levels/spaced-out/level.json');
 * image.src = level.urlOf(level.tilesets[0].tiles[0].image);
 */
export async function loadLevel(url: string | URL): Promise<FetchedLevel> {
  const failure = (message: string) => new Error(`${url}: ${message}`);
  const response = await fetch(url);
  if (!response.ok) throw failure(`The server answered ${response.status} ${response.statusText}.`);
  const parsed = await response.json().catch(() => Promise.reject(failure('This is not JSON.')));
  const level = readLevelDocument(parsed, failure);
  if (!Array.isArray(level.areas)) throw failure('This is no level: it has no areas.');
  const urlOf = (key: BlobKey) =>
    new URL(key.split('/').map(encodeURIComponent).join('/'), response.url || url).href;
  return Object.defineProperty(level, 'urlOf', { value: urlOf }) as FetchedLevel;
}
