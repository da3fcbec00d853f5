import { entryKey, type Folder, listSome, type Placement, withoutExtension } from '@levelport/core';
import { cropTopLeft, SIDECAR_FILE, type Sidecar } from '@levelport/core/formats/tiled';
import { filesWithExtension } from '../../../shared/files.js';
import type { Library } from '../read/library.js';
import { type ReadMap, readMap } from '../read/map.js';
import { readMember, readWorld, type WorldMember } from '../read/world.js';
import { assignIds } from './area-ids.js';
import type { Enrolled, Exported } from './context.js';
import { lookUp } from './edits.js';

type Listed = Omit<WorldMember, 'x' | 'y'> & { at?: Placement };

/** The maps of the folder's worlds, and those that were exported without one. */
async function listMaps(folder: Folder, sidecar: Sidecar, exported: Exported[], library: Library) {
  const listed: Listed[] = [];
  const groups = new Set<string>();
  for (const file of filesWithExtension(folder, '.world')) {
    const known = sidecar.worlds.find((world) => folder.file(world.file) === file);
    const group = known?.group ?? withoutExtension(file.name);
    const members = await library.salvage('Its maps stay where they were.', () => readWorld(file));
    if (members) groups.add(group);
    for (const { x, y, ...member } of members ?? [])
      listed.push({ ...member, at: { group, x, y } });
  }
  const world = folder.file(SIDECAR_FILE)!;
  for (const { area, record } of exported) {
    if (area.placement && groups.has(area.placement.group)) continue;
    listed.push({ world, path: record.file, file: folder.file(record.file) });
  }
  return listed;
}

export function reportUnlisted(
  folder: Folder,
  { worlds, maps }: Sidecar,
  seen: Set<string>,
  { report }: Library,
): void {
  const names = filesWithExtension(folder, '.tmx', '.tmj')
    .filter((file) => !seen.has(entryKey(file)))
    .map(({ name }) => name);
  if (names.length === 0) return;
  const message = `No world lists ${listSome(names)}, so the level goes without.`;
  const hint =
    worlds.length > 0
      ? 'In Tiled, use World > Add Map.'
      : `If it has your edits, save it as ${maps[0]!.file}. Else move it out of this folder.`;
  report.warn('not-imported', message, { file: folder.location }, hint);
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
  const [x, y] = [at.x - map.space.topLeft[0], at.y - map.space.topLeft[1]];
  return { ...own, group: at.group, x: coordinate(x, left, own?.x), y: coordinate(y, top, own?.y) };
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
      return file ? [[entryKey(file), each] as const] : [];
    }),
  );
  const unclaimed = new Set(exported.filter((each) => !folder.file(each.record.file)));
  const seen = new Set<string>();
  const roster: Enrolled[] = [];
  for (const listed of await listMaps(folder, sidecar, exported, library)) {
    const address = listed.file && entryKey(listed.file);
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
    const id = same?.area.id ?? withoutExtension(map.file.name);
    roster.push({ map, model, kinship, id, placement });
  }
  reportUnlisted(folder, sidecar, seen, library);
  assignIds(roster, library.report);
  const rank = ({ kinship, model }: Enrolled) =>
    kinship === 'same' ? exported.indexOf(model) : exported.length;
  return roster.sort((a, b) => rank(a) - rank(b));
}
