import {
  type Blobs,
  type Color,
  createPixels,
  type Grid,
  packCells,
  packRgba,
  parseColor,
  pictureOf,
  type TileLayer,
  type Tileset,
  wordsOf,
} from '@levelport/core';
import type { Window } from '../../render/raster/view.js';
import type { Storey } from './split.js';
import type { Floor } from './survey/floors.js';
import type { Survey } from './survey/index.js';

/** Faint enough for the picture to show through. A tile's id is its place in this list. */
const TILES: readonly { name: string; color: Color }[] = [
  { name: 'floor', color: '#ffffff0c' },
  { name: 'wall', color: '#8793ad70' },
  { name: 'liquid', color: '#348ce250' },
  { name: 'hazard', color: '#f0542850' },
];

const [FLOOR, WALL, LIQUID, HAZARD] = [1, 2, 3, 4];
const VALUES: Record<Floor['kind'], number> = {
  floor: FLOOR,
  steep: WALL,
  liquid: LIQUID,
  hazard: HAZARD,
  void: 0,
};

export function planTileset(side: number, blobs: Blobs): Tileset {
  const id = `plan-${side}`;
  const sheet = createPixels(side * TILES.length, side);
  const words = wordsOf(sheet);
  for (let at = 0; at < words.length; at++) {
    const [red, green, blue, alpha] = parseColor(
      TILES[Math.floor(at / side) % TILES.length]!.color,
    );
    const onEdge = at % side === 0 || at < sheet.width;
    words[at] = packRgba(red, green, blue, alpha + (onEdge ? 16 : 0));
  }
  const image = blobs.addImage(`images/${id}`, pictureOf(sheet));
  return {
    id,
    name: 'plan',
    tileWidth: side,
    tileHeight: side,
    sheet: { image, columns: TILES.length, margin: 0, spacing: 0 },
    tiles: TILES.map(({ name }, index) => ({
      id: index,
      image,
      rect: { x: index * side, y: 0, width: side, height: side },
      class: name,
      properties: {},
    })),
    properties: {},
  };
}

/** A storey's highest floor in each cell, and a wall wherever one stops the player beside it. */
export function storeyTiles(
  { lattice, reached }: Survey,
  storey: Storey,
  window: Window,
  grid: Grid,
  tileset: string,
): Pick<TileLayer, 'palette' | 'cells'> {
  const { columns, rows } = grid;
  const firstColumn = Math.round((window.left - lattice.left) / lattice.side);
  const firstRow = Math.round((lattice.top - window.top) / lattice.side);
  const highest = new Array<Floor | undefined>(columns * rows).fill(undefined);
  for (const floor of reached) {
    const column = (floor.cell % lattice.columns) - firstColumn;
    const row = Math.floor(floor.cell / lattice.columns) - firstRow;
    if (column < 0 || column >= columns || row < 0 || row >= rows) continue;
    if (floor.level < storey.bottom || floor.level >= storey.top) continue;
    const at = row * columns + column;
    if (floor.level > (highest[at]?.level ?? -Infinity)) highest[at] = floor;
  }
  const values = Uint8Array.from(highest, (floor) => (floor ? VALUES[floor.kind] : 0));
  const strides = [1, columns, -1, -columns];
  highest.forEach((floor, at) => {
    if (!floor?.walledWays || floor.kind === 'steep') return;
    const isWalled = (way: number) => (floor.walledWays >> (way % 4)) & 1;
    strides.forEach((stride, way) => {
      const leavesGrid = way === (at % columns === 0 ? 2 : (at + 1) % columns === 0 ? 0 : -1);
      if (!isWalled(way) || leavesGrid) return;
      // A wall thinner than a cell has floor on both sides, and takes the place of one of them.
      const other = highest[at + stride];
      if (!other || (way < 2 && (other.walledWays >> (way + 2)) & 1)) values[at + stride] = WALL;
      const corner = at + stride + strides[(way + 1) % 4]!;
      if (isWalled(way + 1) && !highest[corner]) values[corner] = WALL;
    });
  });
  return packCells(values, (value) => (value ? { tileset, tile: value - 1 } : undefined));
}
