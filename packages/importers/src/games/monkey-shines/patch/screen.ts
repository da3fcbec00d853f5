// From a screen's area, as it was edited, to its record.
import { counted, type FlatEntity, type Link, type Vec2 } from '@levelport/core';
import { SCREEN, START_SCREEN, TILE_SIZE } from '@levelport/core/formats/monkey-shines';
import type { AreaChanges } from '../../../patch/compare.js';
import { goodieClass } from '../level/tiles.js';
import {
  GOODIE_SLOTS,
  type GoodieRecord,
  type ScreenRecord,
  SPRITE_SLOTS,
  type SpriteRecord,
  tileOfValue,
  valueOfTile,
} from '../original/records.js';
import { cellAt, liftGoodies } from '../original/to-world.js';
import type { Goodie } from '../world.js';
import { goodieRecord, isGoodie, type Serials } from './goodies.js';
import { type Patterns, patternOf } from './pattern.js';
import { isSprite, placeOf, spriteRecord } from './sprites.js';
import { cellsOf, columnAndRow, shownCell, shownTile } from './tiles.js';
import {
  type EntityPair,
  noteFacts,
  notePlace,
  type Slotted,
  shownPoint,
  slotOf,
  type Work,
} from './work.js';

export interface EditedScreen extends Pick<ScreenRecord, 'id' | 'tiles' | 'start' | 'pattern'> {
  sprites: (Slotted<SpriteRecord> & { pair: EntityPair })[];
  goodies: Slotted<GoodieRecord>[];
}

const isStart = (entity?: FlatEntity) => entity?.class === 'start';

function isWayOfDoor({ type, level, area, entity }: Link, { edited }: Work): boolean {
  const end = edited.areas.find(({ id }) => id === area)?.entities.find(({ id }) => id === entity);
  return type === 'teleport' && !level && ['bonus_door', 'start'].includes(end?.class ?? 'start');
}

/** The entities of one kind in their new order. Those that are gone are noted. */
function survivorsOf(
  { entities }: AreaChanges,
  isOfKind: (entity?: FlatEntity) => boolean,
  work: Work,
) {
  const pairs = (entities as EntityPair[]).filter(({ before, after }) => isOfKind(before ?? after));
  const survivors = pairs.filter((pair) => {
    const { before, after } = pair;
    pair.accept();
    // Where a bonus door leads follows from the screens.
    const isDoor = [before, after].some((entity) => entity?.class === 'bonus_door');
    if (isDoor && after?.links.every((link) => isWayOfDoor(link, work))) pair.take('links');
    if (!after) {
      const from = before!.position!;
      work.note('deleted', `deleted ${before!.class} at ${shownPoint(from)}`, {
        class: before!.class,
        from,
      });
    } else if (!isOfKind(after)) {
      pair.refuse(
        `The game cannot make ${before!.class} into "${after.class}".`,
        'Delete it, and add the other.',
      );
    }
    return isOfKind(after);
  });
  const kept = survivors.flatMap(({ before }) => before ?? []);
  if (kept.some((entity, rank) => rank > 0 && slotOf(entity) < slotOf(kept[rank - 1]!)))
    work.note('changed', `changed the order of the ${kept[0]!.layer}`);
  return survivors;
}

function startOf(
  changes: AreaChanges,
  stored: ScreenRecord | undefined,
  work: Work,
): Vec2 | undefined {
  const { area } = changes;
  const [pair, second] = survivorsOf(changes, isStart, work);
  second?.refuse('A screen has only one start.');
  if (pair) {
    if (!pair.before) pair.take('shape', 'role', 'team');
    const start = placeOf(pair, stored?.start);
    notePlace('start', pair.before?.position, start, work);
    return start;
  }
  const [message, hint] = [
    'Without a start on this screen the game may crash.',
    'Add an object of the class start.',
  ];
  if (!stored || (stored.start && stored.id === START_SCREEN)) area.refuse(message, hint);
  else if (stored.start) work.report.warn('stray-start', message, area.place, hint);
  return undefined;
}

const goodieTile = ({ kind }: Goodie) => valueOfTile({ sheet: 'goodies', index: kind }) ?? 0;

/** Each goodie is stored twice, in its list and as a tile, so the two are worked out together. */
function gridOf(
  changes: AreaChanges,
  stored: ScreenRecord | undefined,
  serials: Serials,
  work: Work,
) {
  const tiles = stored?.tiles.slice() ?? new Uint16Array(SCREEN.cells);
  const was = stored ? liftGoodies(stored) : { cells: tiles.slice(), goodies: [] };
  const cells = cellsOf(changes, work);
  const goodies: Slotted<Goodie>[] = survivorsOf(changes, isGoodie, work).map((pair) => {
    const from = pair.before && slotOf(pair.before);
    return { from, record: goodieRecord(pair, was.goodies[from ?? -1], serials, work) };
  });

  const touched = new Set<number>();
  for (const [cell, value] of cells.entries()) {
    const tile = tileOfValue(value);
    const [column, row] = columnAndRow(cell);
    if (tile?.sheet === 'goodies') {
      const position: Vec2 = [column * TILE_SIZE, row * TILE_SIZE];
      goodies.push({ record: { kind: tile.index, position, serial: serials.take() } });
      notePlace(goodieClass(tile.index), undefined, position, work);
      cells[cell] = 0;
    } else if (value !== was.cells[cell]) {
      const [from, to] = [shownTile(was.cells[cell]!), shownTile(value)];
      const text = `changed the tile at ${shownCell(cell)} from ${from} to ${to}`;
      if (stored) work.note('changed', text, { column, row, from, to });
      touched.add(cell);
    }
  }
  const spots = (all: Goodie[]) => all.map(({ kind, position }) => `${kind} ${position}`);
  const now = goodies.map(({ record }) => record);
  for (const [some, others] of [
    [now, was.goodies],
    [was.goodies, now],
  ] as const) {
    const left = spots(others);
    for (const [index, spot] of spots(some).entries()) {
      if (left.includes(spot)) left.splice(left.indexOf(spot), 1);
      else touched.add(cellAt(some[index]!.position));
    }
  }
  for (const cell of touched) {
    const here = now.filter(({ position }) => cellAt(position) === cell);
    if (here.length + Math.sign(cells[cell] ?? 0) > 1) {
      const other = here[1] ? goodieClass(here[1].kind) : `the tile ${shownTile(cells[cell]!)}`;
      const both = `${goodieClass(here[0]!.kind)} and ${other}`;
      changes.area.refuse(`A goodie needs a cell to itself, but ${shownCell(cell)} has ${both}.`);
    }
    tiles[cell] = here[0] ? goodieTile(here[0]) : cells[cell]!;
  }
  const isListed = (from = Infinity) => from < (stored?.goodies.length ?? 0);
  const listed = goodies
    .filter(({ record }) => !record.unlisted)
    .map(({ record, from }) => ({
      record: record as GoodieRecord,
      from: isListed(from) ? from : undefined,
    }));
  return { tiles, goodies: listed };
}

/** @param stored Absent for a new screen. */
export function editedScreen(
  changes: AreaChanges,
  stored: ScreenRecord | undefined,
  world: { serials: Serials; patterns: Patterns },
  work: Work,
): EditedScreen {
  const { area } = changes;
  const { tiles, goodies } = gridOf(changes, stored, world.serials, work);
  const sprites = survivorsOf(changes, isSprite, work).map((pair) => {
    const from = pair.before && slotOf(pair.before);
    return { pair, from, record: spriteRecord(pair, stored?.sprites[from ?? -1], work) };
  });
  if (sprites.length > SPRITE_SLOTS)
    area.refuse(
      `This screen has ${counted(sprites.length, 'sprite')}, doors included, and the game allows ${SPRITE_SLOTS}.`,
    );
  if (goodies.length > GOODIE_SLOTS)
    area.refuse(
      `This screen has ${counted(goodies.length, 'goodie')}, and the game allows ${GOODIE_SLOTS}.`,
    );
  const pattern = patternOf(changes, stored?.pattern, world.patterns, work);
  if (stored) noteFacts('the background', { pattern: stored.pattern }, { pattern }, work);
  const start = startOf(changes, stored, work);
  return { id: Number(area.after!.id), tiles, goodies, sprites, pattern, start };
}
