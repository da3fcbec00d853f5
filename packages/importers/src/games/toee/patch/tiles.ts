import {
  type Area,
  boundsOf,
  counted,
  type FlatArea,
  groupBy,
  kept,
  type Layer,
  type Level,
  type TileRef,
  type Vec2,
} from '@levelport/core';
import { type CellChange, changedCells } from '../../../patch/cells.js';
import { type AreaChanges, layersOf } from '../../../patch/compare.js';
import type { Pair, Sides } from '../../../patch/pair.js';
import type { PatchContext } from '../../../patch/patcher.js';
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
  return (ref) => kept(values, ref, () => read(ref));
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
  const { x, y, width, height } = boundsOf(strokes.map((each) => each.tile));
  return `${verb} ${counted(length, 'tile')} between ${[x, y]} and ${[x + width, y + height]}`;
}

function paintLayer(cells: CellChange[], fact: TileFact, levels: Pair<Level>, draft: Draft): void {
  const [before, after] = [valueReader(levels.before!, fact), valueReader(levels.after!, fact)];
  const exported = listedSectors(levels.after!.areas[0] as FlatArea);
  const blank = fact === 'material' ? DIRT : 0;
  const strokes: Stroke[] = [];
  for (const cell of cells) {
    const tile: Vec2 = [cell.row, cell.column];
    const from = cell.before ? before(cell.before)! : blank;
    const to = cell.after ? after(cell.after) : blank;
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

/** The layer follows from the others, and lies among them, where it is easily painted on in error. */
function checkReachable(
  area: Pair<Area>,
  layer: Pair<Layer>,
  { stated, report }: PatchContext,
): void {
  const written = layersOf(stated.areas[0]).find(({ id }) => id === 'reachable');
  if (written?.kind !== 'tiles' || !layer.after) return;
  const hint = 'Paint on the layer Blocked, Fly-over or Material instead.';
  const foreign = written.palette.find(({ tileset }) => !tileset.startsWith('reachable'));
  if (foreign) {
    const message = `A tile of the set "${foreign.tileset}" is on ${layer.label}, which follows from the others.`;
    layer.refuse(message, hint);
    return;
  }
  // The first release's walks were others, and so are those of a map that has been patched since.
  if (!layer.before || !area.after!.player) return;
  const differing = (from: Sides<Area>, other: Layer) =>
    changedCells(from, { before: other, after: written }).map(
      ({ row, column }) => `${row},${column}`,
    );
  const fromOriginal = new Set(differing(area, layer.before));
  if (fromOriginal.size === 0) return;
  const tile = differing({ before: area.after, after: area.after }, layer.after).find((each) =>
    fromOriginal.has(each),
  );
  if (tile === undefined) return;
  const message = `At tile ${tile}, ${layer.label} is not as the walls make it. Paint on it is not written.`;
  report.warn('overridden', message, layer.place, hint);
}

export function patchTiles(
  { area, layers }: AreaChanges,
  context: PatchContext,
  draft: Draft,
): void {
  const levels = context.changes.level;
  for (const layer of layers) {
    const { before, after } = layer;
    if ((after ?? before)!.id === 'reachable') {
      checkReachable(area, layer, context);
      layer.accept();
      layer.take('*');
    }
    if (!before || !after || !isWritten(after)) continue;
    layer.take('cells');
    tryOn(layer, () => paintLayer(changedCells(area, layer), after.id as TileFact, levels, draft));
  }
}
