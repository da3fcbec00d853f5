import type { Exporter } from '../exporter.js';

export const exportPng: Exporter = () => {
  throw new Error('Not written yet.');
};
