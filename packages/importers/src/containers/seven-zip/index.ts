import type { Container } from '../container.js';

export const sevenZip: Container = { name: '7z', recognises: () => false, list: async () => [] };
export const rar: Container = { name: 'rar', recognises: () => false, list: async () => [] };
