import { hasSignature } from '@levelport/core';
import type { Container } from '../container.js';

export const isBigf = (head: Uint8Array) => hasSignature(head, 'BIGF');

export const bigf: Container = {
  name: 'BIGF',
  recognises: (_file, head) => isBigf(head),
  list: async (file, report) => (await import('./members.js')).listBigfMembers(file, report),
};
