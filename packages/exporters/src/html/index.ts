import type { Exporter } from '../exporter.js';

export const exportHtml: Exporter = () => {
  throw new Error('Not written yet.');
};
