import type { Exporter } from '../exporter.js';

export const exportGltf: Exporter = () => {
  throw new Error('Not written yet.');
};
