import { listSome, type Reporter, type Vec2 } from '@levelport/core';
import { BONUS_SCREEN, SCREEN, SHEETS, TILE_SIZE } from '@levelport/core/formats/monkey-shines';
import type {
  MonkeyShinesDeath,
  MonkeyShinesHazardProperties,
  MonkeyShinesSpriteClass,
} from '../properties.js';
import type { Goodie, Screen, Sprite, World } from '../world.js';
import { findDoors } from './doors.js';
import type { PatternIndices } from './patterns.js';
import {
  type HeaderRecord,
  type ScreenRecord,
  SPRITE_FLAGS,
  type SpriteRecord,
  tileOfValue,
} from './records.js';
import type { WorldRecords } from './world-file.js';

/** By the stored number. 0 is harmless. */
export const DEATHS: readonly MonkeyShinesDeath[] = [
  'normal',
  'burn',
  'electric',
  'bee',
  'fall',
  'normal',
];

export function worldFromRecords(
  records: WorldRecords,
  patterns: PatternIndices,
  file: string,
  report: Reporter,
): World {
  const { header, lostScreens } = records;
  const doors = findDoors(records, file, report);
  const conflicts: number[] = [];
  const screens = records.screens.map((record): Screen => {
    const { id, start, pattern } = record;
    const { cells, goodies, agree } = liftGoodies(record);
    if (!agree) conflicts.push(id);
    return {
      id,
      properties: { pattern },
      background: { kind: 'pattern', index: patterns.get(pattern)! },
      start,
      cells,
      sprites: record.sprites.map((sprite) => spriteOf(sprite, doors.get(sprite))),
      goodies,
    };
  });
  reportGoodieConflicts(conflicts, file, report);

  const { hazards: _, ...facts } = header ?? {};
  return {
    file,
    properties: { bonusScreen: BONUS_SCREEN, ...facts },
    screens,
    lostScreens,
    hazards: hazardsOf(header, screens, file, report),
    tileOf: tileOfValue,
  };
}

export function spriteOf(record: SpriteRecord, door?: MonkeyShinesSpriteClass): Sprite {
  const { flags, ...rest } = record;
  const turns = flags & SPRITE_FLAGS.vertical ? 'vertical' : 'fixed';
  return {
    ...rest,
    class: door ?? (flags & SPRITE_FLAGS.drains ? 'drainer' : 'monster'),
    facing: flags & SPRITE_FLAGS.horizontal ? 'horizontal' : turns,
    animation: flags & SPRITE_FLAGS.increasing ? 'increasing' : 'cycling',
    slow: (flags & SPRITE_FLAGS.slow) !== 0,
    original: { flags },
  };
}

/** How many are in use is not stored: the list ends with the last that is described or placed. */
function hazardsOf(
  header: HeaderRecord | undefined,
  screens: readonly Screen[],
  file: string,
  report: Reporter,
): MonkeyShinesHazardProperties[] {
  if (!header) {
    const deadly = { harmless: false, explodes: false, death: 'normal' } as const;
    return Array.from({ length: SHEETS.hazards.usualCount }, () => deadly);
  }
  let count = header.hazards.findLastIndex((hazard) => Object.values(hazard).some(Boolean)) + 1;
  for (const { cells } of screens) {
    for (const tile of [...new Set(cells)].map(tileOfValue)) {
      if (tile?.sheet === 'hazards') count = Math.max(count, tile.index + 1);
    }
  }
  return header.hazards.slice(0, Math.max(count, 1)).map(({ death, ...rest }, index) => {
    if (!DEATHS[death]) {
      const message = `Hazard ${index} has the unknown death ${death}. The normal one is used.`;
      report.warn('unknown-value', message, { file, structure: 'WrLd' });
    }
    return { harmless: death === 0, death: DEATHS[death] ?? 'normal', ...rest };
  });
}

export const cellAt = ([x, y]: Vec2) =>
  Math.floor(y / TILE_SIZE) * SCREEN.columns + Math.floor(x / TILE_SIZE);

/**
 * Each goodie is stored twice: in a list, and as a tile. This takes the tiles out of the grid.
 * @returns Also whether the two accounts agree.
 */
export function liftGoodies(screen: ScreenRecord) {
  const cells = screen.tiles.slice();
  const kindsInGrid = new Map<number, number>();
  for (let cell = 0; cell < cells.length; cell++) {
    const tile = tileOfValue(cells[cell]!);
    if (tile?.sheet !== 'goodies') continue;
    kindsInGrid.set(cell, tile.index);
    cells[cell] = 0;
  }
  const listed = new Set(screen.goodies.map(({ position }) => cellAt(position)));
  const unlisted = [...kindsInGrid]
    .filter(([cell]) => !listed.has(cell))
    .map(([cell, kind]): Goodie => {
      const [column, row] = [cell % SCREEN.columns, Math.floor(cell / SCREEN.columns)];
      return { kind, position: [column * TILE_SIZE, row * TILE_SIZE], unlisted: true };
    });
  const agree =
    unlisted.length === 0 &&
    screen.goodies.every(({ position, kind }) => kindsInGrid.get(cellAt(position)) === kind);
  return { cells, goodies: [...screen.goodies, ...unlisted], agree };
}

function reportGoodieConflicts(screenIds: number[], file: string, report: Reporter): void {
  if (screenIds.length === 0) return;
  report.warn(
    'damaged',
    `The list of goodies differs from the tiles on screen ${listSome(screenIds, 8)}. ` +
      'The list counts; a goodie that is only a tile is marked "unlisted".',
    { file },
  );
}
