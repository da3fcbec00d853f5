import {
  attemptAsync,
  Blobs,
  type Folder,
  foldName,
  groupBy,
  type Level,
  LevelportError,
  type Link,
  type Properties,
  withoutExtension,
} from '@levelport/core';
import { dialectOf, isOnMap, propertiesToJson, type Sidecar } from '@levelport/core/formats/tiled';
import type { LevelParts, LoadContext } from '../../../importer.js';
import { filesWithExtension } from '../../../shared/files.js';
import { dropUsualTilesetLists } from '../level/area.js';
import type { Fields } from '../read/fields.js';
import { Library } from '../read/library.js';
import { readProject } from '../read/project.js';
import { readWorldDetails } from '../read/world.js';
import { restoreArea } from './area.js';
import { keepAttachments, keepImages, shelveImages } from './blobs.js';
import type { Exported, FolderContext } from './context.js';
import { isAlike, lookUp, takePropertyEdits, takeRemainder } from './edits.js';
import { Kindred } from './kindred.js';
import { dropDanglingLinks } from './links.js';
import { readSidecar } from './read-sidecar.js';
import { enrollMaps } from './roster.js';
import { mendRules } from './rules.js';
import { RestoringCatalog } from './tilesets.js';

/** Takes over what has been done to the worlds and the project. */
async function takeFolderEdits(
  level: Level,
  folder: Folder,
  sidecar: Sidecar,
  { dialect, library }: FolderContext,
) {
  const worlds: [string, Properties][] = [];
  for (const file of filesWithExtension(folder, '.world')) {
    // A damaged one has been reported.
    const world = await attemptAsync(() => readWorldDetails(file, library));
    if (!world) continue;
    const own = world.properties.filter(({ name }) => !dialect.reserved.world?.has(name));
    if (own.length > 0 && dialect.addsFacts) world.fields.properties = propertiesToJson(own);
    else if (!dialect.addsFacts && sidecar.project) takePropertyEdits(level, own, {});
    const known = sidecar.worlds.find((each) => folder.file(each.file) === file);
    const firstMap = known && sidecar.maps.find(({ facts }) => facts?.firstMap)?.facts?.firstMap;
    if (firstMap && !isAlike(firstMap, lookUp(world.properties).text('firstMap') ?? firstMap))
      library.lose('an edit of firstMap, which levelport works out', file);
    if (Object.keys(world.fields).length > 0)
      worlds.push([known?.group ?? withoutExtension(file.name), world.fields]);
  }
  const file = sidecar.project && folder.file(sidecar.project);
  const project = file && (await readProject(file, library));
  takeRemainder(level, level.tiled, {
    worlds: Object.fromEntries(worlds),
    ...(project && { project }),
  });
}

/** An exported folder as the level that it was, with what has been done to its maps since. */
export async function restoreLevel(
  folder: Folder,
  fields: Fields,
  context: LoadContext,
): Promise<LevelParts> {
  const sidecar = readSidecar(fields);
  const { level } = sidecar;
  if (level.areas.some(({ kind }) => kind === 'spatial'))
    return (await import('../plan/exports.js')).restorePlans(folder, sidecar, context);
  const exported = sidecar.maps.map((record): Exported => {
    const area = level.areas.find(({ id }) => id === record.area);
    return area?.kind === 'flat'
      ? { area, record }
      : fields.fail('the id of a flat area', record.area);
  });
  if (exported.length === 0) fields.fail('a map or more', 0);

  // Images wait on a shelf of their own, since those made for Tiled are no part of the level.
  const library = new Library(folder, context, new Blobs(context.report));
  const dialect = dialectOf(level);
  keepAttachments(level, folder, context.blobs, library);
  for (const { file, area } of sidecar.maps) {
    const map = folder.file(file);
    if (map) library.files.rememberMap(map, area);
  }
  const made = await shelveImages(folder, sidecar, library);
  const roster = await enrollMaps(folder, sidecar, exported, library);
  if (roster.length === 0) {
    throw new LevelportError('no-level', 'None of the exported maps can be read.', {
      file: folder.location,
    });
  }
  const survivors = roster.filter(({ kinship }) => kinship === 'same');
  const newIds = new Map(survivors.map(({ model, id }) => [model.area.id, id]));
  const idsByFile = new Map([
    ...survivors.map(({ model, id }) => [foldName(model.record.file), id] as const),
    ...roster.map(({ map, id }) => [foldName(map.file.name), id] as const),
  ]);
  const entities = exported.flatMap(({ area }) => area.entities);
  let kindred: Kindred | undefined;
  const shared: FolderContext = {
    ...{ level, dialect, library, exported, made },
    entitiesById: groupBy(entities, ({ id }) => id),
    kindred: () => (kindred ??= new Kindred(entities)),
    areaOfFile: (path) => idsByFile.get(foldName(path)),
  };
  // The links of entities on a map go by the names of files. The others have to follow a new id.
  const follow = (link: Link) =>
    link.level === undefined && newIds.has(link.area as string)
      ? { ...link, area: newIds.get(link.area!) }
      : link;
  for (const owner of [...level.scripts, ...entities.filter((entity) => !isOnMap(entity))]) {
    owner.links = owner.links.map(follow);
  }

  const catalog = new RestoringCatalog(library, sidecar, dialect, made);
  const areas = roster.map((enrolled) => restoreArea(enrolled, shared, catalog));
  const restored = { ...level, areas, tilesets: catalog.tilesets };
  if (dialect.keepsForm) dropUsualTilesetLists(restored);
  await takeFolderEdits(restored, folder, sidecar, shared);
  restored.attachments.push(...library.files.attachments);
  dropDanglingLinks(restored, folder.location, context.report);
  mendRules(restored, newIds, folder.location, context.report);
  keepImages(restored, library.blobs, context.blobs);
  library.reportLosses();
  return restored;
}
