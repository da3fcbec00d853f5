import type { Exporter } from '../exporter.js';

export const exportPortWorld: Exporter = () => {
  throw new Error('Not written yet.');
};
