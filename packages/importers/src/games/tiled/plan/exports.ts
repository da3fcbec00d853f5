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
  listSome,
  stackFolders,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import {
  fieldsOf,
  RESERVED_NAMES,
  SIDECAR_FILE,
  SIDECAR_FOLDER,
  type Sidecar,
} from '@levelport/core/formats/tiled';
import { validateLevel } from '@levelport/core/validate';
import type { BarePlan, LevelParts, LoadContext } from '../../../importer.js';
import { REMAP_HINT } from '../../../patch/origin.js';
import { filesWithExtension } from '../../../shared/files.js';
import { loadBlobs } from '../../../shared/load-blobs.js';
import { Library } from '../read/library.js';
import { readMap } from '../read/map.js';
import { reportUnlisted } from '../restore/roster.js';
import { ADDED } from './entity.js';
import { readBack, storedId } from './read-back.js';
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
  await loadBlobs(
    level,
    record,
    context,
    stackFolders([folder.folder(SIDECAR_FOLDER) ?? [], folder].flat()),
  );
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
  const edited = await readBack(
    before,
    await readSheets(files, before, library),
    { sidecar, library },
    context,
  );
  edited.attachments.push(...library.files.attachments);
  library.reportLosses();
  return edited;
}

/** With no record to go by, the level is known by its entities: most must be as the plan has them. */
function checkSource(sheets: readonly Sheet[], { level }: LevelData): void {
  const entities = new Map(level.areas[0]!.entities.map((entity) => [entity.id, entity]));
  const marks = sheets
    .flatMap((sheet) => sheet.marks)
    .filter((mark) => /^entity-/.test(storedId(mark) ?? ''));
  const known = marks.filter((mark) => {
    const entity = entities.get(storedId(mark)!);
    const own = mark.object.properties.filter(
      ({ name }) => entity && Object.hasOwn(entity.properties, name),
    );
    return own.length > 0 && own.every(({ name, value }) => entity!.properties[name] === value);
  });
  if (known.length * 2 >= marks.length) return;
  const message = `${level.id} is not the source of this plan: it has only ${known.length} of its ${marks.length} entities.`;
  throw new LevelportError('wrong-original', message, { file: sheets[0]!.map.file.location });
}

/**
 * A remap left no note on these plans. It shows as a change to all of a class or of a property, and
 * its classes do not begin as the level's do, with `weapon_` or the like.
 */
function refuseRemapped(sheets: readonly Sheet[], { level }: LevelData): void {
  const { entities } = level.areas[0]!;
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const familyOf = (kind: string) => kind.split('_')[0];
  const families = new Set(entities.map((entity) => familyOf(entity.class)));
  const [renamed, kept] = [new Set<string>(), new Set<string>()];
  for (const mark of sheets.flatMap((sheet) => sheet.marks)) {
    const entity = byId.get(storedId(mark)!);
    if (!entity) continue;
    const { type, properties } = mark.object;
    const isForeign =
      type !== '' &&
      !families.has(familyOf(type)) &&
      !properties.some(({ value }) => value === type);
    (isForeign ? renamed : kept).add(`the class ${entity.class}`);
    const fields = fieldsOf(entity, RESERVED_NAMES.object);
    const others = properties.filter(({ name }) => !fields.some((field) => field.name === name));
    for (const field of fields) {
      const isRenamed =
        !properties.some(({ name }) => name === field.name) &&
        others.some(
          ({ name, value }) =>
            !ADDED.test(name) &&
            !RESERVED_NAMES.object.has(name) &&
            `${value}` === `${field.value}`,
        );
      (isRenamed ? renamed : kept).add(`the property ${field.name}`);
    }
  }
  const names = [...renamed].filter((name) => !kept.has(name));
  if (names.length === 0) return;
  throw new LevelportError(
    'format-mismatch',
    `This seems to have been converted with --remap, which has changed ${listSome(names)}.`,
    { file: sheets[0]!.map.file.location },
    `${REMAP_HINT} If you changed a class yourself, change its classname too.`,
  );
}

const isSite = ({ name }: TreeFile) => /-site-\d+\.\w+$/.test(name);

export async function barePlanOf(file: TreeFile): Promise<BarePlan | undefined> {
  const text = (await attemptAsync(async () => decodeHead(await file.read()))) ?? '';
  const hasStoreys = text.includes('"floorHeight"');
  if (
    !text.includes('"toGame"') ||
    !(hasStoreys || text.includes('"metresPerPixel"')) ||
    isSite(file)
  )
    return undefined;
  const [project] = filesWithExtension(file.parent, '.tiled-project');
  const sites = hasStoreys
    ? []
    : filesWithExtension(file.parent, extensionOf(file.name)).filter(isSite);
  return {
    id: withoutExtension((hasStoreys ? file : (project ?? file)).name),
    over: (original) => async (context) => {
      const library = libraryOf(file.parent, context);
      const sheets = await readSheets([file, ...sites], original, library);
      checkSource(sheets, original);
      refuseRemapped(sheets, original);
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
