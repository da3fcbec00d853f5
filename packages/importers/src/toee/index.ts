import type { Importer } from '../importer.js';

export const toee: Importer = { name: 'toee' };
