import { decodeLatin1, encodeLatin1, isSame, type Vec2 } from '@levelport/core';
import { centreOfTile } from '../coordinates.js';
import { JUMP_POINTS_FILE } from '../tables/game-tables.js';
import { integerIn, type TextTables } from '../tables/text-tables.js';
import { type Draft, tryOn } from './draft.js';
import type { EntityPair } from './origin.js';
import { moveOf, placeOf } from './places.js';

const TILE_COLUMN = 3;

/** Of two rows with one id the last counts. */
function withTile(lines: string[], id: number, tile: Vec2): void {
  const row = lines.findLastIndex((line) => integerIn(line) === id);
  const cells = lines[row]!.split('\t');
  for (const [axis, value] of tile.entries())
    cells[TILE_COLUMN + axis] = cells[TILE_COLUMN + axis]!.replace(/-?\d+/, String(value));
  lines[row] = cells.join('\t');
}

/** A jump point is a row of a table that all maps share. It has a tile, and no place within it. */
export async function patchJumpPoints(pairs: EntityPair[], draft: Draft, text: TextTables) {
  let lines: string[] | undefined;
  for (const pair of pairs) {
    const [from, to] = [pair.before, pair.after].map((entity) => entity && placeOf(entity));
    if (!from || !to) continue;
    pair.take('position', 'properties.tile', 'properties.offset');
    // The first release did not note the row.
    if (!pair.after!.original) pair.take('original');
    if (isSame(from.tile, to.tile)) continue;
    lines ??= decodeLatin1(await text.tree.file(JUMP_POINTS_FILE)!.read()).split('\n');
    tryOn(pair, () => {
      draft.checkOnMap(to.tile);
      withTile(lines!, Number(pair.before!.properties.jumpPoint), to.tile);
      draft.note(
        JUMP_POINTS_FILE,
        moveOf(`the jump point ${pair.label}`, from, centreOfTile(to.tile)),
      );
    });
  }
  if (lines) draft.put(JUMP_POINTS_FILE, encodeLatin1(lines.join('\n')));
}
