import {
  assertLevelShape,
  decodeText,
  type Entry,
  type Folder,
  LevelportError,
  type Place,
  type TreeFile,
} from '@levelport/core';
import { blobKeysOf, readLevelDocument } from '@levelport/core/document';
import type { Source } from '../importer.js';
import { loadBlobs } from './load-blobs.js';

function parseJson(text: string, place: Place): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const position = Number(/position (\d+)/.exec(message)?.[1] ?? text.length);
    const line = text.slice(0, position).split('\n').length;
    const hint = 'If the file is cut off, export it again.';
    throw new LevelportError(
      'damaged',
      `This is not valid JSON (${message}).`,
      { ...place, line },
      hint,
    );
  }
}

export async function levelJsonSource(file: TreeFile): Promise<Source | undefined> {
  const place = { file: file.location };
  const parsed = parseJson(decodeText(await file.read()), place) as object;
  // Other programs have a `schemaVersion` too.
  if (!('areas' in parsed || 'source' in parsed)) return undefined;
  const level = readLevelDocument(
    parsed,
    (message) => new LevelportError('unsupported-format', message, place),
  );
  assertLevelShape(level, place);
  const folder: Folder = file.parent;
  let parts: Set<Entry | undefined> | undefined;
  return {
    game: level.source.game,
    format: 'level-json',
    evidence: `a levelport level of schema version ${level.schemaVersion}`,
    title: level.title,
    author: level.author,
    home: file,
    covers(entry) {
      parts ??= new Set(blobKeysOf(level).map((key) => folder.file(key)));
      return parts.has(entry);
    },
    levels: [
      {
        id: level.id,
        title: level.title,
        load: (context) => loadBlobs(structuredClone(level), file, context),
      },
    ],
  };
}
