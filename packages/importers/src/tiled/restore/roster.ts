import {
  extensionOf,
  type FlatArea,
  type Folder,
  gridSize,
  listSome,
  type Placement,
  type TreeFile,
  UniqueNames,
  withoutExtension,
} from '@levelport/core';
import { cropTopLeft, type Sidecar, type SidecarMap } from '@levelport/core/formats/tiled';
import { addressOf, type Library } from '../read/library.js';
import { type ReadMap, readMap } from '../read/map.js';
import { readMember, readWorld, type WorldMember } from '../read/world.js';
import { lookUp } from './edits.js';

/** An area as it was exported. */
export interface Exported {
  area: FlatArea;
  record: SidecarMap;
}

/** A map that the folder holds now. */
export interface Enrolled {
  map: ReadMap;
  /** The area that it is, or else the one that it is a copy of or most like. */
  model: Exported;
  kinship: 'same' | 'copy' | 'new';
  id: string;
  placement?: Placement;
}

type Listed = Omit<WorldMember, 'x' | 'y'> & { at?: Placement };

/** The maps of the folder's worlds, and those that were exported without one. */
async function listMaps(folder: Folder, sidecar: Sidecar, exported: Exported[], library: Library) {
  const listed: Listed[] = [];
  const groups = new Set<string>();
  for (const file of folder.files().filter(({ name }) => extensionOf(name) === '.world')) {
    const known = sidecar.worlds.find((world) => folder.file(world.file) === file);
    const group = known?.group ?? withoutExtension(file.name);
    const members = await library.salvage('Its maps stay where they were.', () => readWorld(file));
    if (members) groups.add(group);
    for (const { x, y, ...member } of members ?? [])
      listed.push({ ...member, at: { group, x, y } });
  }
  const world = folder.file('levelport.json')!;
  for (const { area, record } of exported) {
    if (area.placement && groups.has(area.placement.group)) continue;
    listed.push({ world, path: record.file, file: folder.file(record.file) });
  }
  return listed;
}

function reportUnlisted(folder: Folder, seen: Set<string>, { report }: Library): void {
  const isMap = ({ name }: TreeFile) => ['.tmx', '.tmj'].includes(extensionOf(name));
  const names = folder
    .files()
    .filter((file) => isMap(file) && !seen.has(addressOf(file)))
    .map(({ name }) => name);
  if (names.length === 0) return;
  const message = `No world lists ${listSome(names)}, so the level goes without.`;
  report.warn('not-imported', message, { file: folder.location }, 'In Tiled, use World > Add Map.');
}

function placementOf(
  { area, record }: Exported,
  map: ReadMap,
  kinship: Enrolled['kinship'],
  at: Placement,
) {
  const crop = kinship !== 'new' && record.crop;
  const [left, top] = crop ? cropTopLeft(area.grid, crop) : [0, 0];
  const own = area.placement;
  // A world holds whole pixels.
  const coordinate = (found: number, shift: number, before = 0) =>
    found === Math.round(before + shift) ? before : found - shift;
  const [x, y] = [at.x + map.topLeft[0], at.y + map.topLeft[1]];
  return { ...own, group: at.group, x: coordinate(x, left, own?.x), y: coordinate(y, top, own?.y) };
}

/** What a place adds to the number in an id, where areas are numbered by their places. */
function stepsTo({ model, placement }: Enrolled): number | undefined {
  if (!placement?.idStep) return undefined;
  const { width, height } = gridSize(model.area.grid);
  const [across, down] = placement.idStep;
  const steps = Math.round(placement.x / width) * across + Math.round(placement.y / height) * down;
  return Number.isSafeInteger(steps) ? steps : undefined;
}

const NUMBER_IN_ID = /(?:^-)?\d{1,15}$/;

/** Most of a group's old maps have not moved, so they tell which number its origin has. */
function numberByPlace(group: Enrolled[]): Map<Enrolled, string> {
  const votes = new Map<number, number>();
  for (const each of group) {
    const origin =
      Number(NUMBER_IN_ID.exec(each.model.area.id)?.[0]) - (stepsTo(each) ?? Number.NaN);
    if (each.kinship !== 'same' || Number.isNaN(origin)) continue;
    const { placement: before } = each.model.area;
    const isUnmoved =
      before?.group === each.placement?.group &&
      before?.x === each.placement?.x &&
      before?.y === each.placement?.y;
    votes.set(origin, (votes.get(origin) ?? 0) + (isUnmoved ? group.length : 1));
  }
  const [origin] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
  const ids = new Map<Enrolled, string>();
  for (const each of group) {
    const steps = stepsTo(each);
    if (origin === undefined || steps === undefined) continue;
    ids.set(each, each.model.area.id.replace(NUMBER_IN_ID, String(origin + steps)));
  }
  return ids;
}

function assignIds(roster: Enrolled[], { report }: Library): void {
  const groups = new Set(roster.map(({ placement }) => placement?.group));
  const byPlace = new Map(
    [...groups].flatMap((name) => [
      ...numberByPlace(roster.filter(({ placement }) => placement?.group === name)),
    ]),
  );
  const wanted = (each: Enrolled) => byPlace.get(each) ?? each.id;
  const keepers = roster.filter((each) => each.kinship === 'same' && wanted(each) === each.id);
  const ids = new UniqueNames(keepers.map(({ id }) => id));
  for (const each of roster.filter((other) => !keepers.includes(other))) {
    const id = wanted(each);
    each.id = ids.take(id);
    if (each.id === id || !byPlace.has(each)) continue;
    const message = `This map lies where "${id}" belongs, which another map is already. It gets the id "${each.id}".`;
    report.warn(
      'unknown-value',
      message,
      { file: each.map.file.location },
      'Move it in its world.',
    );
  }
}

/** Reads the folder's maps, and works out which area each of them is. */
export async function enrollMaps(
  folder: Folder,
  sidecar: Sidecar,
  exported: Exported[],
  library: Library,
) {
  const byAddress = new Map(
    exported.flatMap((each) => {
      const file = folder.file(each.record.file);
      return file ? [[addressOf(file), each] as const] : [];
    }),
  );
  const unclaimed = new Set(exported.filter((each) => !folder.file(each.record.file)));
  const seen = new Set<string>();
  const roster: Enrolled[] = [];
  for (const listed of await listMaps(folder, sidecar, exported, library)) {
    const address = listed.file && addressOf(listed.file);
    if (address && seen.has(address)) continue;
    if (address) seen.add(address);
    const map = await library.salvage('That map is left out.', () =>
      readMember(listed, (file) => readMap(file, library)),
    );
    if (!map) continue;
    const storedId = lookUp(map.properties).text('areaId');
    const source = exported.find(({ area }) => area.id === storedId);
    // A map that names an area whose own file is gone has been renamed.
    const same =
      byAddress.get(address!) ?? (source && unclaimed.delete(source) ? source : undefined);
    const neighbor = exported.find(({ area }) => area.placement?.group === listed.at?.group);
    const model = same ?? source ?? neighbor ?? exported[0]!;
    const kinship = same ? 'same' : source ? 'copy' : 'new';
    const placement = listed.at
      ? placementOf(model, map, kinship, listed.at)
      : model.area.placement;
    roster.push({
      map,
      model,
      kinship,
      id: same?.area.id ?? withoutExtension(map.file.name),
      placement,
    });
  }
  reportUnlisted(folder, seen, library);
  assignIds(roster, library);
  const rank = ({ kinship, model }: Enrolled) =>
    kinship === 'same' ? exported.indexOf(model) : exported.length;
  return roster.sort((a, b) => rank(a) - rank(b));
}
