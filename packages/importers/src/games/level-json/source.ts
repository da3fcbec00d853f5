import {
  type Entry,
  type Folder,
  LevelportError,
  parseJson,
  readJsonText,
  type TreeFile,
} from '@levelport/core';
import { blobKeysOf, readLevelDocument } from '@levelport/core/document';
import { assertLevelShape } from '@levelport/core/validate';
import type { Source } from '../../importer.js';
import { loadBlobs } from '../../shared/load-blobs.js';

export async function levelJsonSource(file: TreeFile): Promise<Source | undefined> {
  const place = { file: file.location };
  const parsed = parseJson(await readJsonText(file), file.location) as object;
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
