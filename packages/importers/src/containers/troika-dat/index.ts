import { hasSignature } from '@levelport/core';
import type { Container } from '../container.js';

export const FOOTER_BYTES = 12;

/** The archives of The Temple of Elemental Evil and Arcanum, which are told by their end. */
export const troikaDat: Container = {
  name: 'Troika DAT',
  async recognises(file) {
    const footer = await file.readRange(file.size - FOOTER_BYTES, FOOTER_BYTES);
    return hasSignature(footer, '1TAD') || hasSignature(footer, ' TAD');
  },
  async list(file, report) {
    const { listMembers } = await import('./members.js');
    return listMembers(file, report);
  },
};
