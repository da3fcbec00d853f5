import { darkEngine } from './dark-engine/index.js';
import type { Importer } from './importer.js';
import { levelJson } from './level-json/index.js';
import { monkeyShines, monkeyShinesPort } from './monkey-shines/index.js';
import { quake3 } from './quake3/index.js';
import { starlancer } from './starlancer/index.js';
import { tiled } from './tiled/index.js';
import { toee } from './toee/index.js';

/** In the order they are asked: formats with a signature come before those without. */
export const IMPORTERS: readonly Importer[] = [
  levelJson,
  tiled,
  quake3,
  darkEngine,
  monkeyShines,
  monkeyShinesPort,
  toee,
  starlancer,
];
