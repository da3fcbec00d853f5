import type { Importer } from '../importer.js';

export const tiled: Importer = { name: 'tiled' };
