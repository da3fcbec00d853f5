import { type FlatArea, isSame, isSameBytes, Reporter } from '@levelport/core';
import { SCREEN, START_SCREEN, TILE_SIZE } from '@levelport/core/formats/monkey-shines';
import type { Resource } from '../../../containers/mac/resource-fork.js';
import type { AreaChanges } from '../../../patch/compare.js';
import type { Edit, Patch, PatchContext } from '../../../patch/patcher.js';
import type { StoredWorld } from '../original/load.js';
import type { Store } from '../original/open-file.js';
import type { ScreenRecord } from '../original/records.js';
import { ofType, readWorldRecords, type WorldRecords } from '../original/world-file.js';
import { encodeHeader, encodeScreen } from './encode.js';
import { type NewResources, storeResources } from './files.js';
import { Serials } from './goodies.js';
import { checkDoors, editedHeader } from './header.js';
import { patternsOf } from './pattern.js';
import { type EditedScreen, editedScreen } from './screen.js';
import type { EntityPair, Work } from './work.js';

const STALE =
  'Start a new game: a saved one may remember goodies by their old serials and places. The Mac game has not been run on a patched world.';

/** Whether the game can hold an area as a screen. */
function isScreen({ area }: AreaChanges, { lostScreens }: WorldRecords): boolean {
  const { id, grid }: Partial<FlatArea> = area.after as FlatArea;
  const { orientation, columns, rows, cellWidth, cellHeight, origin = [0, 0] } = grid ?? {};
  const shape = [orientation, columns, rows, cellWidth, cellHeight, origin];
  const number = (Number(id) << 16) >> 16;
  if (`${number}` !== id) {
    area.refuse(
      `A screen's id must be a number, which "${id}" is not.`,
      'In Tiled, put the map beside another in main.world or bonus.world.',
    );
  } else if (lostScreens.includes(number)) {
    area.refuse(`The world has a screen ${id} already, which is too damaged to read.`);
  } else if (
    !isSame(shape, ['orthogonal', SCREEN.columns, SCREEN.rows, TILE_SIZE, TILE_SIZE, [0, 0]])
  ) {
    area.refuse(
      `A screen must have ${SCREEN.columns} by ${SCREEN.rows} cells of ${TILE_SIZE} pixels.`,
    );
  } else return true;
  return false;
}

/** A screen lies where its id says. Only a whole group may be shifted, which changes nothing. */
function checkPlacement({ area }: AreaChanges, all: readonly AreaChanges[]): void {
  const shiftOf = ({ before, after }: AreaChanges['area']) => {
    const [from, to] = [before, after].map((each) => each?.kind === 'flat' && each.placement);
    if (!from || !to || from.group !== to.group) return undefined;
    const steps = [(to.x - from.x) / SCREEN.width, (to.y - from.y) / SCREEN.height];
    return { group: to.group, steps: `${steps.map(Math.round)}` };
  };
  const [was, is] = [area.before, area.after].map((each) => ({
    ...Object(each).placement,
    x: 0,
    y: 0,
  }));
  if (!area.before || isSame(was, is)) area.take('placement');
  const own = shiftOf(area);
  if (!own || own.steps === '0,0') return;
  const others = all.flatMap((other) => (other.area === area ? [] : (shiftOf(other.area) ?? [])));
  if (others.some(({ group, steps }) => group === own.group && steps === '0,0'))
    area.refuse('The place of a screen follows from its id.', 'Give it the id of that place.');
}

const recordOf = ({ sprites, goodies, ...rest }: EditedScreen): ScreenRecord => ({
  ...rest,
  sprites: sprites.map(({ record }) => record),
  goodies: goodies.map(({ record }) => record),
  staleSlots: [0, 0],
});

export async function patchWorld(
  { resources, location, idsAreLost }: StoredWorld,
  store: Store,
  context: PatchContext,
): Promise<Patch> {
  const { changes, report } = context;
  const records = { ...readWorldRecords(resources, location, new Reporter()), idsAreLost };
  const made: NewResources = { changed: new Map(), added: new Map(), deleted: [] };
  const notes: [part: Resource | number, edit: Omit<Edit, 'file'>][] = [];
  const workOn = (part: Resource | number, screen?: number): Work => ({
    original: context.original.level,
    edited: context.edited.level,
    report,
    note: (kind, text, details) =>
      notes.push([
        part,
        screen === undefined
          ? { kind, text, details }
          : { kind, text: `${text} on screen ${screen}`, details: { screen, ...details } },
      ]),
  });
  const replace = (resource: Resource, encode: (old: Uint8Array) => Uint8Array) => {
    const old = resource.open().data;
    const bytes = encode(old);
    if (!isSameBytes(bytes, old)) made.changed.set(resource, bytes);
  };

  const patternIds = ofType(resources, 'ppat').map(({ id }) => id);
  const world = {
    serials: new Serials(changes.areas.flatMap(({ entities }) => entities as EntityPair[])),
    patterns: await patternsOf(patternIds, context),
  };
  const screens: EditedScreen[] = [];
  for (const each of changes.areas) {
    const { area } = each;
    const id = Number((area.after ?? area.before)!.id);
    const resource = ofType(resources, 'Plvl').find((screen) => screen.id === id);
    area.accept();
    if (!area.after) {
      if (id === START_SCREEN) area.refuse(`Play starts on screen ${id}, which cannot be deleted.`);
      made.deleted.push(id);
      workOn(id).note('deleted', `deleted screen ${id}`, { screen: id });
    } else if (isScreen(each, records)) {
      if (!resource) workOn(id).note('added', `added screen ${id}`, { screen: id });
      checkPlacement(each, changes.areas);
      const stored = records.screens.find((screen) => screen.id === id);
      const screen = editedScreen(each, stored, world, workOn(resource ?? id, id));
      screens.push(screen);
      if (resource) replace(resource, (old) => encodeScreen(screen, records.byteOrders.Plvl, old));
      else made.added.set(id, encodeScreen(screen, records.byteOrders.Plvl));
    }
  }

  const patched: WorldRecords = { ...records, screens: screens.map(recordOf) };
  const [stored] = ofType(resources, 'WrLd');
  if (stored && records.header) {
    patched.header = editedHeader(records, patched.screens, changes, workOn(stored));
    replace(stored, (old) => encodeHeader(patched.header!, records.byteOrders.WrLd!, old));
  }
  checkDoors(patched, screens);
  if (made.changed.size + made.added.size + made.deleted.length === 0)
    return { files: [], edits: [], nextSteps: [] };
  const { files, pathOf, nextStep } = await storeResources(store, made);
  const edits = notes.map(([part, edit]) => ({ ...edit, file: pathOf(part) }));
  return { files, edits, nextSteps: [nextStep, STALE] };
}
