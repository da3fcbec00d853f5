import { archiveFolder, contentsOf } from '@levelport/core';

/** Files held in memory, by path. */
export function memoryFolder(name, files) {
  const members = Object.entries(files).map(([path, data]) => ({
    path,
    contents: contentsOf(typeof data === 'string' ? new TextEncoder().encode(data) : data),
  }));
  return archiveFolder({ name, location: name, address: [name] }, members);
}
