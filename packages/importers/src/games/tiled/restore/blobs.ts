import {
  assertStaysWithin,
  type Blobs,
  checkLimit,
  counted,
  declaredPicture,
  extensionOf,
  type Folder,
  type Level,
  LevelportError,
  lazyPicture,
  listSome,
  openPicture,
  type Picture,
  safePath,
  type TiledRemainder,
  type TreeFile,
  walkLayers,
  withoutExtension,
} from '@levelport/core';
import {
  digestOf,
  SIDECAR_FOLDER,
  type Sidecar,
  type SidecarPicture,
} from '@levelport/core/formats/tiled';
import { refuseLevel } from '../../../shared/check-geometry.js';
import type { Library } from '../read/library.js';
import { standInPicture } from '../read/stand-in.js';

/** An image that was put together for Tiled. */
export interface MadePicture extends SidecarPicture {
  isEdited: boolean;
}

/** Any other key could lead out of the folder, on the way in or on the way out. */
function checkKey(key: string, folder: Folder): void {
  if (key !== safePath(key))
    refuseLevel(`"${key}" is not a plain path below its folder`, folder.location);
}

/** The key fixes the format, so an image that was saved in another one is encoded anew. */
function fitToKey(picture: Picture, key: string): Picture {
  if (picture.file?.extension === extensionOf(key)) return picture;
  const read = () =>
    Promise.reject(new LevelportError('damaged', `The image "${key}" is not the JPEG it was.`));
  const plain = lazyPicture(picture, () => picture.decode());
  return extensionOf(key) === '.jpg' ? { ...plain, file: { extension: '.jpg', read } } : plain;
}

/** Puts the level's images, and those made for Tiled, where the maps will find them. */
export async function shelveImages(folder: Folder, { level, pictures }: Sidecar, library: Library) {
  const { blobs, report } = library;
  const missing: string[] = [];
  const open = (file?: TreeFile) =>
    file && library.salvage('A stand-in takes its place.', () => openPicture(file));
  for (const [key, size] of Object.entries(level.images)) {
    checkKey(key, folder);
    checkLimit('imagePixels', size.width * size.height, { file: folder.location, structure: key });
    if (size.width * size.height === 0)
      refuseLevel(`image "${key}" has no pixels`, folder.location);
    const shown = folder.file(key);
    const file = shown ?? folder.file(`${SIDECAR_FOLDER}/${key}`);
    if (!file) missing.push(key);
    // What no map shows is not edited in Tiled, and may be a mosaic of thousands of pieces.
    const kept =
      !shown && file && declaredPicture(file, size, key.endsWith('.jpg') ? '.jpg' : '.png');
    const picture = kept || ((await open(file)) ?? standInPicture(size, { width: 32, height: 32 }));
    const added = blobs.addImage(withoutExtension(key), fitToKey(picture, key));
    if (file) library.images.remember(file, added);
  }
  for (const { image, tiled } of imageOwners(level)) {
    if (tiled?.fields && blobs.has(image))
      library.images.rememberStated(image, tiled.fields, folder);
  }
  if (missing.length > 0) {
    const message = `Cannot find ${counted(missing.length, 'image')} of the export: ${listSome(missing)}.`;
    report.warn('missing-art', `${message} Plain tiles stand in.`, { file: folder.location });
  }
  const made = new Map<string, MadePicture>();
  for (const record of pictures) {
    const file = folder.file(safePath(record.file));
    const picture = await open(file);
    if (!file || !picture) continue;
    const key = blobs.addImage(withoutExtension(record.file), picture);
    library.images.remember(file, key);
    made.set(key, { ...record, isEdited: digestOf(await file.read()) !== record.digest });
  }
  return made;
}

/** Each use of an image, with the remainder of the part that has it. */
function imageOwners({ areas, tilesets }: Level): { image: string; tiled?: TiledRemainder }[] {
  const layers = areas.flatMap((area) =>
    area.kind === 'flat' ? [...walkLayers(area.layers)] : [],
  );
  return [
    ...tilesets.flatMap(({ sheet, tiles, tiled }) =>
      sheet ? [{ ...sheet, tiled }, ...tiles] : tiles,
    ),
    ...layers.flatMap((layer) =>
      layer.kind === 'images'
        ? layer.pieces.map((piece) => ({ ...piece, tiled: layer.tiled }))
        : [],
    ),
  ];
}

/** Hands over the images that the level had, and those that edits have brought into it. */
export function keepImages(level: Level, shelf: Blobs, blobs: Blobs): void {
  const owners = imageOwners(level);
  for (const key of new Set([...Object.keys(level.images), ...owners.map(({ image }) => image)])) {
    if (shelf.has(key))
      blobs.addImage(withoutExtension(key), shelf.picture(key), level.images[key]?.properties);
  }
}

/** Attachments are taken from the export's own two folders only, so that no other file can be named. */
export function keepAttachments(
  level: Level,
  folder: Folder,
  blobs: Blobs,
  { report, files }: Library,
): void {
  level.attachments = level.attachments.filter(({ name, file: key }) => {
    checkKey(key, folder);
    const shown = key.startsWith('attachments/') ? folder.file(key) : undefined;
    const file = shown ?? folder.file(`${SIDECAR_FOLDER}/${key}`);
    if (file) assertStaysWithin(file, folder);
    if (shown) files.remember(shown, key);
    if (file && !blobs.has(key)) blobs.addBytes(key, () => file.read());
    if (!file)
      report.warn('missing-file', `The attachment "${name}" is missing.`, {
        file: folder.location,
      });
    return file;
  });
}
