import type { Container } from '../container.js';

export const bigf: Container = { name: 'BIGF', recognises: () => false, list: async () => [] };
