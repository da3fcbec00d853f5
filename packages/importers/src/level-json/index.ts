import type { Importer } from '../importer.js';

export const levelJson: Importer = { name: 'level-json' };
