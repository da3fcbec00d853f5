import { buildZipOf } from './archives/zip-members.js';

const UTF8_NAMES = 0x800;

/** A zip of `{ path: contents }`, in that order. */
export function buildZip(files, { stored = false } = {}) {
  const settings = { method: stored ? 0 : 8, flags: UTF8_NAMES };
  return buildZipOf(
    Object.entries(files).map(([name, contents]) => ({ name, contents, ...settings })),
  );
}
