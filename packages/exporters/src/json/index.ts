import type { Exporter } from '../exporter.js';
import { formatJson } from './format-json.js';

/** `level.json`, with each blob in a file beside it under the blob's key. */
export const exportJson: Exporter = async function* ({ level, blobs }) {
  yield { path: 'level.json', contents: formatJson(level) };
  for (const key of blobs.keys()) yield { path: key, contents: await blobs.bytes(key) };
};
