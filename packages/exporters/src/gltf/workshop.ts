import type { Document } from '@gltf-transform/core';
import type { LevelData, Reporter } from '@levelport/core';
import type { Materials } from './materials.js';
import type { Primitives } from './primitives.js';
import type { Textures } from './textures.js';

/** What each part of an area's scene is made with. */
export interface Workshop extends LevelData {
  document: Document;
  textures: Textures;
  materials: Materials;
  primitives: Primitives;
  report: Reporter;
}
