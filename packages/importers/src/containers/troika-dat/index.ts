import type { Container } from '../container.js';

export const troikaDat: Container = {
  name: 'Troika DAT',
  recognises: () => false,
  list: async () => [],
};
