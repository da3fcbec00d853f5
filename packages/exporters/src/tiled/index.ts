import type { Exporter } from '../exporter.js';

export const exportTmx: Exporter = () => {
  throw new Error('Not written yet.');
};

export const exportTmj: Exporter = () => {
  throw new Error('Not written yet.');
};
