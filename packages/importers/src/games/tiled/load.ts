import {
  type Annotated,
  checkLimit,
  type FlatArea,
  LevelportError,
  type TiledRemainder,
  type Tileset,
  type TreeFile,
  UniqueNames,
  walkLayers,
  withoutExtension,
} from '@levelport/core';
import { remainder } from '@levelport/core/formats/tiled';
import type { LevelParts, LoadContext } from '../../importer.js';
import { dropUsualTilesetLists, toArea, viewWithOffsets } from './level/area.js';
import { annotate } from './level/properties.js';
import { TileCatalog } from './level/tile-catalog.js';
import { Library } from './read/library.js';
import { readMap } from './read/map.js';
import { findProject } from './read/named-files.js';
import { readProject } from './read/project.js';
import { readMember, readWorldDetails, type WorldMember } from './read/world.js';

/** Tiled puts a map in a world once. Without a bound, a short list could repeat a large map for ever. */
const MOST_PLACINGS = 16;

const namesType = ({ propertyTypes = {} }: Annotated) =>
  Object.values(propertyTypes).some(({ customType }) => customType);

/**
 * The project that defines the level's classes. A result goes out of date with each folder that was
 * searched, so only a type that needs a project leads further up than the level's own files lie.
 */
async function projectOf(areas: FlatArea[], tilesets: Tileset[], file: TreeFile, library: Library) {
  const parts = [
    ...areas.flatMap((area) => [area, ...walkLayers(area.layers), ...area.entities]),
    ...tilesets.flatMap((tileset) => [tileset, ...tileset.tiles]),
  ];
  const project = parts.some(namesType)
    ? findProject(file.parent)
    : parts.some((part) => part.class) && findProject(file.parent, library.highestClimb);
  return project ? readProject(project, library) : undefined;
}

async function finish(
  areas: FlatArea[],
  { library, tilesets }: TileCatalog,
  file: TreeFile,
  { artOnly }: LoadContext,
  tiled?: TiledRemainder,
): Promise<LevelParts> {
  dropUsualTilesetLists({ areas, tilesets });
  const project = artOnly ? undefined : await projectOf(areas, tilesets, file, library);
  library.reportLosses();
  return {
    areas,
    tilesets,
    attachments: library.files.attachments,
    ...remainder(tiled, { project }),
  };
}

export async function loadMap(file: TreeFile, context: LoadContext): Promise<LevelParts> {
  const library = new Library(file.parent, context);
  const catalog = new TileCatalog(library);
  const id = withoutExtension(file.name);
  library.files.rememberMap(file, id);
  const map = await readMap(file, library);
  const viewBounds = viewWithOffsets(map);
  const area = { ...toArea(map, id, catalog), ...(viewBounds && { viewBounds }) };
  return finish([area], catalog, file, context);
}

export async function loadWorld(
  file: TreeFile,
  members: WorldMember[],
  context: LoadContext,
): Promise<LevelParts> {
  const library = new Library(file.parent, context);
  const catalog = new TileCatalog(library);
  const group = withoutExtension(file.name);
  const names = new UniqueNames();
  const ids = members.map(
    (member) => member.file && names.take(withoutExtension(member.file.name)),
  );
  members.forEach(({ file: map }, at) => {
    if (map) library.files.rememberMap(map, ids[at]!);
  });
  const areas: FlatArea[] = [];
  const timesRead = new Map<TreeFile | undefined, number>();
  for (const [at, member] of members.entries()) {
    const times = (timesRead.get(member.file) ?? 0) + 1;
    timesRead.set(member.file, times);
    const place = { file: file.location, structure: `map "${member.path}"` };
    if (member.file) checkLimit('records', times, place, MOST_PLACINGS);
    await context.report.salvageAsync('That map is left out.', async () => {
      const map = await readMember(member, (mapFile) => readMap(mapFile, library));
      const area = toArea(map, ids[at]!, catalog);
      const [left, top] = map.space.topLeft;
      const placement = { group, x: member.x - left, y: member.y - top };
      areas.push({ ...area, placement });
    });
  }
  if (areas.length === 0) {
    throw new LevelportError('no-level', 'This world has no map that can be read.', {
      file: file.location,
    });
  }
  const { properties, fields } = await readWorldDetails(file, library);
  const worlds = Object.keys(fields).length > 0 ? { [group]: fields } : undefined;
  return { ...(await finish(areas, catalog, file, context, { worlds })), ...annotate(properties) };
}
