import {
  counted,
  type FlatArea,
  groupBy,
  type Layer,
  type Level,
  type TileRef,
  type Vec2,
} from '@levelport/core';
import { type CellChange, changedCells } from '../../../patch/cells.js';
import type { AreaChanges } from '../../../patch/compare.js';
import type { Pair } from '../../../patch/pair.js';
import { sectorId, sectorOfTile } from '../coordinates.js';
import { MATERIALS } from '../records/flags.js';
import { maskOf, OBSTACLES } from '../review/mask-layers.js';
import { type Draft, Refusal, tryOn } from './draft.js';
import { listedSectors } from './origin.js';
import { DIRT, type TileFact } from './sector-file.js';

const NOUNS = { material: 'footstep material', blocked: 'blocking', 'fly-over': 'fly-over' };
/** The game's tilesets whose tiles say nothing of obstacles. */
const NO_OBSTACLES = ['material', 'tile-flags'];

/** What a layer's tile stands for, or nothing if it belongs on another layer. */
function valueReader({ tilesets }: Level, fact: TileFact): (ref: TileRef) => number | undefined {
  const values = new Map<TileRef, number | undefined>();
  const read = (ref: TileRef) => {
    const { tiles } = tilesets.find(({ id }) => id === ref.tileset)!;
    const tile = tiles.find(({ id }) => id === ref.tile)!;
    if (fact !== 'material')
      return NO_OBSTACLES.includes(ref.tileset) ? undefined : maskOf(tile, ref);
    const { material = ref.tileset === 'material' ? ref.tile : undefined } = tile.properties;
    return typeof material === 'number' && (material & 0xff) === material ? material : undefined;
  };
  return (ref) => (values.has(ref) ? values : values.set(ref, read(ref))).get(ref);
}

interface Stroke {
  tile: Vec2;
  from: number;
  to: number;
}

function describe(fact: TileFact, strokes: Stroke[]): string {
  const [{ tile, to }, { length }] = [strokes[0]!, strokes];
  const what = fact === 'material' ? (MATERIALS[to] ?? `material ${to}`) : NOUNS[fact];
  const verb = fact !== 'material' && to === 0 ? `erased ${what} from` : `painted ${what} on`;
  if (length === 1) return `${verb} tile ${tile}`;
  const corner = (pick: typeof Math.min) =>
    strokes.reduce((most, each) => most.map((at, axis) => pick(at, each.tile[axis]!)), [...tile]);
  return `${verb} ${counted(length, 'tile')} between ${corner(Math.min)} and ${corner(Math.max)}`;
}

function paintLayer(cells: CellChange[], fact: TileFact, levels: Pair<Level>, draft: Draft): void {
  const [before, after] = [valueReader(levels.before!, fact), valueReader(levels.after!, fact)];
  const exported = listedSectors(levels.after!.areas[0] as FlatArea);
  const blank = fact === 'material' ? DIRT : 0;
  const strokes: Stroke[] = [];
  for (const cell of cells) {
    const tile: Vec2 = [cell.row, cell.column];
    const [from, to] = [
      cell.before ? before(cell.before)! : blank,
      cell.after ? after(cell.after) : blank,
    ];
    if (to === undefined) {
      const message = `Tile ${tile} has a tile of the set "${cell.after!.tileset}", which is no ${NOUNS[fact]}.`;
      throw new Refusal(message, 'Paint it on the layer that has the name of its tileset.');
    }
    if (fact === 'material' && !cell.after && exported.has(sectorId(sectorOfTile(tile)))) {
      const message = `The material of tile ${tile} was erased, but every tile of a sector has one.`;
      throw new Refusal(message, 'Paint dirt there, or block it.');
    }
    // Dirt, too, makes a sector where there was none.
    draft.sectorAt(tile).paint(tile, fact, to);
    if (from !== to) strokes.push({ tile, from, to });
  }
  const kindOf = ({ tile, to }: Stroke) =>
    `${sectorId(sectorOfTile(tile))} ${fact === 'material' ? to : to > 0}`;
  for (const alike of groupBy(strokes, kindOf).values()) {
    const details = { layer: fact, tiles: alike.map((stroke) => ({ ...stroke })) };
    const { path } = draft.sectorAt(alike[0]!.tile);
    draft.note(path, { kind: 'changed', text: describe(fact, alike), details });
    if (fact !== 'material') draft.consequences.add('blocking');
  }
}

const isWritten = ({ id }: Layer) => id === 'material' || OBSTACLES.includes(id);

export function patchTiles({ area, layers }: AreaChanges, levels: Pair<Level>, draft: Draft): void {
  for (const layer of layers) {
    const { before, after } = layer;
    // It follows from the rest.
    if ((after ?? before)!.id === 'reachable') {
      layer.accept();
      layer.take('*');
    }
    if (!before || !after || !isWritten(after)) continue;
    layer.take('cells');
    tryOn(layer, () => paintLayer(changedCells(area, layer), after.id as TileFact, levels, draft));
  }
}
