import type { Importer } from '../importer.js';

export const darkEngine: Importer = { name: 'dark-engine' };
