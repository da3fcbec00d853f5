import {
  assertStaysWithin,
  type BlobKey,
  checkLimit,
  declaredPicture,
  type Entity,
  extensionOf,
  type Image,
  type Level,
  LevelportError,
  lazyPicture,
  type Picture,
  safePath,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import { blobKeysOf } from '@levelport/core/document';
import type { LevelParts, LoadContext } from '../importer.js';
import { checkGeometry } from './check-geometry.js';

const HINT = 'Keep this file together with the folders that were written beside it.';

function refuse(fault: string, document: TreeFile): never {
  throw new LevelportError('invalid-level', `The level is not valid: ${fault}.`, {
    file: document.location,
  });
}

const missing = (key: BlobKey, document: TreeFile) =>
  new LevelportError(
    'missing-file',
    `The file "${key}" is missing.`,
    { file: document.location },
    HINT,
  );

function pictureAt(
  key: BlobKey,
  image: Image,
  file: TreeFile | undefined,
  document: TreeFile,
  { report }: LoadContext,
): Picture {
  const extension = extensionOf(key);
  if (extension !== '.png' && extension !== '.jpg')
    refuse(`image "${key}" is neither .png nor .jpg`, document);
  if (image.width < 1 || image.height < 1) refuse(`image "${key}" has no pixels`, document);
  checkLimit('imagePixels', image.width * image.height, {
    file: document.location,
    structure: key,
  });
  if (file) return declaredPicture(file, image, extension);
  const fail = () => Promise.reject(missing(key, document));
  const picture = { ...lazyPicture(image, fail), file: { extension, read: fail } } as const;
  report.add(missing(key, document).toDiagnostic('warning'));
  return picture;
}

function dropAttachment(level: Level, key: BlobKey): void {
  level.attachments = level.attachments.filter(({ file }) => file !== key);
  for (const entity of level.areas.flatMap(({ entities }): Entity[] => entities)) {
    const others = Object.entries(entity.sounds ?? {}).filter(([, file]) => file !== key);
    if (others.length > 0) entity.sounds = Object.fromEntries(others);
    else delete entity.sounds;
  }
}

/** Gives each key of a stored level its file, under that same key. */
export async function loadBlobs(
  level: Level,
  document: TreeFile,
  context: LoadContext,
  folder = document.parent,
): Promise<LevelParts> {
  const { blobs, report } = context;
  const attached = new Set(level.attachments.map(({ file }) => file));
  for (const key of blobKeysOf(level)) {
    // Such a key could lead out of the level's folder, on the way in or on the way out.
    if (key !== safePath(key) || key.toLowerCase() === 'level.json') {
      refuse(`"${key}" is not a plain path below the level's folder`, document);
    }
    const file = folder.file(key);
    let added = key;
    if (Object.hasOwn(level.images, key)) {
      const image = level.images[key]!;
      added = blobs.addImage(
        withoutExtension(key),
        pictureAt(key, image, file, document, context),
        image.properties,
      );
    } else {
      if (!file && !attached.has(key)) throw missing(key, document);
      if (file) assertStaysWithin(file, document.parent);
      if (file) added = blobs.addBytes(key, () => file.read());
      else {
        report.add(missing(key, document).toDiagnostic('warning'));
        dropAttachment(level, key);
      }
    }
    if (added !== key)
      refuse(`"${key}" differs from another file's name only in letter case`, document);
  }
  await checkGeometry(level, blobs, { file: document.location });
  return level;
}
