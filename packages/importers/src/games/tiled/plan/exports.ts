// Plans come with a record of their level, or, from the first release, with none.
import {
  attemptAsync,
  Blobs,
  decodeHead,
  entryKey,
  extensionOf,
  type Folder,
  type LevelData,
  LevelportError,
  stackFolders,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import { SIDECAR_FILE, SIDECAR_FOLDER, type Sidecar } from '@levelport/core/formats/tiled';
import { validateLevel } from '@levelport/core/validate';
import type { BarePlan, LevelParts, LoadContext } from '../../../importer.js';
import { filesWithExtension } from '../../../shared/files.js';
import { loadBlobs } from '../../../shared/load-blobs.js';
import { Library } from '../read/library.js';
import { readMap } from '../read/map.js';
import { reportUnlisted } from '../restore/roster.js';
import { checkBarePlan } from './bare.js';
import { readBack } from './read-back.js';
import { Sheet } from './sheet.js';

/** A plan's pictures are no part of the level, so they go on a shelf of their own. */
const libraryOf = (folder: Folder, context: LoadContext) =>
  new Library(folder, context, new Blobs(context.report));

async function readSheets(files: readonly TreeFile[], { level }: LevelData, library: Library) {
  const sheets: Sheet[] = [];
  for (const file of files)
    sheets.push(new Sheet(await readMap(file, library), level.areas[0]!.toGame));
  return sheets;
}

export async function restorePlans(
  folder: Folder,
  sidecar: Sidecar,
  context: LoadContext,
): Promise<LevelParts> {
  const { level } = sidecar;
  const record = folder.file(SIDECAR_FILE)!;
  const place = { file: record.location };
  if (level.areas.length > 1 || sidecar.maps.length === 0)
    throw new LevelportError('damaged', 'Expected the record of one area and its plan.', place);
  const blobFolder = stackFolders([folder.folder(SIDECAR_FOLDER) ?? [], folder].flat());
  await loadBlobs(level, record, context, blobFolder);
  validateLevel(level, context.blobs, place);
  const library = libraryOf(folder, context);
  for (const { file: key } of level.attachments) {
    const shown = folder.file(key);
    if (shown) library.files.remember(shown, key);
  }
  const files = sidecar.maps.map(({ file }) => {
    const map = folder.file(file);
    if (map) return map;
    throw new LevelportError(
      'missing-file',
      `The map "${file}" of the plan is missing.`,
      place,
      'Give it that name again.',
    );
  });
  reportUnlisted(folder, sidecar, new Set(files.map(entryKey)), library);
  const before = { level, blobs: context.blobs };
  const sheets = await readSheets(files, before, library);
  const edited = await readBack(before, sheets, { sidecar, library }, context);
  edited.attachments.push(...library.files.attachments);
  library.reportLosses();
  return edited;
}

const isSite = ({ name }: TreeFile) => /-site-\d+\.\w+$/.test(name);

export async function barePlanOf(file: TreeFile): Promise<BarePlan | undefined> {
  const text = (await attemptAsync(async () => decodeHead(await file.read()))) ?? '';
  const hasStoreys = text.includes('"floorHeight"');
  const isPlan = text.includes('"toGame"') && (hasStoreys || text.includes('"metresPerPixel"'));
  if (!isPlan || isSite(file)) return undefined;
  const [project] = filesWithExtension(file.parent, '.tiled-project');
  const sites = hasStoreys
    ? []
    : filesWithExtension(file.parent, extensionOf(file.name)).filter(isSite);
  return {
    id: withoutExtension((hasStoreys ? file : (project ?? file)).name),
    over: (original) => async (context) => {
      const library = libraryOf(file.parent, context);
      const sheets = await readSheets([file, ...sites], original, library);
      checkBarePlan(sheets, original);
      const { blobs, level } = original;
      for (const key of blobs.keys()) {
        if (Object.hasOwn(level.images, key))
          context.blobs.addImage(withoutExtension(key), blobs.picture(key));
        else context.blobs.addBytes(key, () => blobs.bytes(key));
      }
      return readBack(original, sheets, { library }, context);
    },
  };
}
