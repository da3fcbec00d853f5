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
import { checkGeometry, refuseLevel } from './check-geometry.js';

const HINT = 'Keep this file together with the folders that were written beside it.';

const missing = (key: BlobKey, { location: file }: TreeFile) =>
  new LevelportError('missing-file', `The file "${key}" is missing.`, { file }, HINT);

function pictureAt(
  key: BlobKey,
  image: Image,
  file: TreeFile | undefined,
  document: TreeFile,
  { report }: LoadContext,
): Picture {
  const extension = extensionOf(key);
  if (extension !== '.png' && extension !== '.jpg')
    refuseLevel(`image "${key}" is neither .png nor .jpg`, document.location);
  if (image.width < 1 || image.height < 1)
    refuseLevel(`image "${key}" has no pixels`, document.location);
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
      refuseLevel(`"${key}" is not a plain path below the level's folder`, document.location);
    }
    const file = folder.file(key);
    let added = key;
    if (Object.hasOwn(level.images, key)) {
      const image = level.images[key]!;
      const picture = pictureAt(key, image, file, document, context);
      added = blobs.addImage(withoutExtension(key), picture, image.properties);
    } else if (file) {
      assertStaysWithin(file, document.parent);
      added = blobs.addBytes(key, () => file.read());
    } else {
      if (!attached.has(key)) throw missing(key, document);
      report.add(missing(key, document).toDiagnostic('warning'));
      dropAttachment(level, key);
    }
    if (added !== key)
      refuseLevel(
        `"${key}" differs from another file's name only in letter case`,
        document.location,
      );
  }
  await checkGeometry(level, blobs, document.location);
  return level;
}
