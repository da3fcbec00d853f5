import { hasSignature } from '@levelport/core';
import type { Container } from '../container.js';
import { readZipDirectory } from './directory.js';
import { ZipMember } from './member.js';

export const zip: Container = {
  name: 'zip',
  recognises: (_file, head) => hasSignature(head, 'PK\x03\x04') || hasSignature(head, 'PK\x05\x06'),
  async list(file) {
    const entries = await readZipDirectory(file);
    return entries
      .filter(({ path }) => !/[/\\]$/.test(path))
      .map((entry) => ({ path: entry.path, contents: new ZipMember(file, entry) }));
  },
};
