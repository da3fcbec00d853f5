import type { Blobs } from './blobs.js';
import type { Level } from './level/types.js';

/** A level with the blobs that its keys point into: all that an exporter sees. */
export interface LevelData {
  level: Level;
  blobs: Blobs;
}
