import { decodeHead, mayBeMarkup, readJsonText, type TreeFile } from '@levelport/core';
import type { Importer } from '../../importer.js';

const FILE_NAME = 'level.json';

/** Its keys may come in any order, so a file of the usual name gets a closer look. */
async function looksLikeLevel(file: TreeFile, head: Uint8Array, named: boolean): Promise<boolean> {
  if (!mayBeMarkup(head)) return false;
  const start = decodeHead(head);
  if (!/^\s*\{/.test(start)) return false;
  if (start.includes('"schemaVersion"')) return true;
  const name = file.name.toLowerCase();
  if (name !== FILE_NAME && !(named && name.endsWith('.json'))) return false;
  return (await readJsonText(file)).includes('"schemaVersion"');
}

export const levelJson: Importer = {
  name: 'level-json',
  reachesFar: true,
  async claimFile(file, head, { named }) {
    if (!(await looksLikeLevel(file, head, named))) return undefined;
    return (await import('./source.js')).levelJsonSource(file);
  },
};
