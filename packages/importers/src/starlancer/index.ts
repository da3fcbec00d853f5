import type { Importer } from '../importer.js';

export const starlancer: Importer = { name: 'starlancer' };
