import type { Importer } from '../importer.js';

export const monkeyShines: Importer = { name: 'monkey-shines' };
export const monkeyShinesPort: Importer = { name: 'monkey-shines-port' };
