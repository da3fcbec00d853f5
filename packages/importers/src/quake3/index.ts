import type { Importer } from '../importer.js';

export const quake3: Importer = { name: 'quake3' };
