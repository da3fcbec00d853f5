import {
  checkLimit,
  decodeHead,
  parseJson,
  readJsonText,
  readXmlText,
  type TreeFile,
} from '@levelport/core';
import { HEAD_BYTES } from '../../../importer.js';
import { Fields } from './fields.js';
import type { Reading } from './reading.js';

/** Tiled itself writes these into strings unescaped. */
const CONTROL = /[^\t\n\r -\uffff]/g;
const MOST_CONTROLS = 2 ** 16;

export async function readJson(source: TreeFile): Promise<Fields> {
  const [text, file] = [await readJsonText(source), source.location];
  let count = 0;
  for (const _ of text.matchAll(CONTROL)) checkLimit('textParts', ++count, { file }, MOST_CONTROLS);
  const escaped = text.replace(CONTROL, (raw) => JSON.stringify(raw).slice(1, -1));
  return new Fields(parseJson(escaped, file), { file });
}

/** A file of either syntax, told by content, in the shape of the JSON one. */
export async function readDocument(
  file: TreeFile,
  kind: 'map' | 'tileset' | 'template',
  reading: Reading,
): Promise<Fields> {
  const start = decodeHead(await file.readRange(0, HEAD_BYTES)).trimStart();
  if (!start.startsWith('<')) return readJson(file);
  const { parseXml } = await import('./xml.js');
  const { findStrays, reshape } = await import('./reshape-xml.js');
  const root = parseXml((await readXmlText(file)).trimStart(), file.location);
  findStrays(root, (name, parent) => reading.loseField(name, parent, file));
  const fields = new Fields(reshape(root), { file: file.location });
  return root.name === kind ? fields : fields.fail(`a <${kind}> element`, root.name);
}
