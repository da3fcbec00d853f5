import {
  centreOf,
  type Grid,
  groupBy,
  shifted,
  type Tile,
  type TileRef,
  type Vec2,
} from '@levelport/core';
import { cellLookOf } from '../../../render/flat/cell-looks.js';
import type { TileIndex } from '../../../render/flat/tiles.js';
import type { LevelFolder } from '../level-folder.js';
import {
  type External,
  type Fields,
  numbers,
  Resource,
  type Value,
  vector,
  wholeVector,
} from '../text/values.js';
import { atlasesOf, type Film } from './atlases.js';
import { CustomData } from './custom-data.js';
import { latticeOf } from './lattice.js';
import { packedPoints, tilePolygons } from './polygons.js';

/** The physics layers of the set. Their collision layers are 1 and 2. */
const [SOLID, HAZARD] = [0, 1];

/** A cell's source, column, row and alternative. */
export type Cell = [source: number, column: number, row: number, alternative: number];

interface Slot {
  source: number;
  cell: Vec2;
  /** Those of its atlas. */
  fields: Record<string, Value | undefined>;
  /** The flips of each alternative tile. */
  alternatives: number[];
}

const flipBits = ({ flipX, flipY, flipDiagonal }: TileRef) =>
  (flipX ? 0x1000 : 0) | (flipY ? 0x2000 : 0) | (flipDiagonal ? 0x4000 : 0);

/** The TileSet of one kind of grid, with every tile of the tilesets that its layers use. */
export class TileSet {
  readonly #slots = new Map<Tile, Slot>();
  readonly #sources: Slot['fields'][] = [];
  readonly #data: CustomData;
  readonly file: External;

  constructor(
    private readonly grid: Grid,
    used: TileRef[],
    private readonly tiles: TileIndex,
    folder: LevelFolder,
  ) {
    const ids = groupBy(used, ({ tileset }) => tileset);
    const tilesets = folder.data.level.tilesets.filter(({ id }) => ids.has(id));
    const references = new Map<Tile, TileRef>();
    for (const tileset of tilesets) {
      for (const tile of tileset.tiles)
        references.set(tile, { tileset: tileset.id, tile: tile.id });
      const films = tileset.tiles.map((tile) => this.#filmOf(references.get(tile)!));
      for (const atlas of atlasesOf(tileset, films, folder)) {
        const fields: Slot['fields'] = { resource_name: tileset.name, ...atlas.fields };
        const source = this.#sources.push(fields) - 1;
        for (const { tile, cell, columns } of atlas.tiles) {
          this.#slots.set(tile, { source, cell, fields, alternatives: [] });
          fields[`${cell.join(':')}/animation_columns`] = columns;
          for (const [frame, { durationMs }] of (tile.animation ?? []).entries()) {
            fields[`${cell.join(':')}/animation_frame_${frame}/duration`] =
              Math.max(durationMs, 1) / 1000;
          }
        }
      }
    }
    this.#data = new CustomData([...references.keys()], (tile) =>
      tile.surface?.crumbleFrames?.map((stage) =>
        numbers('Vector3i', this.cellOf({ ...references.get(tile)!, tile: stage }).slice(0, 3)),
      ),
    );
    for (const reference of [...references.values(), ...used]) this.#declare(reference);

    const hasHazards = [...references.keys()].some(({ collision }) =>
      collision?.some((shape) => shape.class === 'hazard'),
    );
    const sources = this.#sources.map((fields, id) => [
      `sources/${id}`,
      new Resource('TileSetAtlasSource', fields),
    ]);
    const fields = {
      ...latticeOf(grid).fields,
      [`physics_layer_${SOLID}/collision_layer`]: 1,
      [`physics_layer_${HAZARD}/collision_layer`]: hasHazards ? 2 : undefined,
      ...this.#data.ofSet(),
      ...Object.fromEntries(sources),
    };
    this.file = folder.resource('tiles', new Resource('TileSet', fields));
  }

  cellOf(stored: TileRef): Cell {
    const { source, cell, alternatives } = this.#slots.get(this.tiles.find(stored).tile)!;
    const flips = flipBits(cellLookOf(stored, this.grid, this.tiles).reference);
    return [source, ...cell, alternatives.includes(flips) ? alternatives.indexOf(flips) : flips];
  }

  #filmOf(reference: TileRef): Film {
    const { tile } = this.tiles.find(reference);
    const { width, height } = cellLookOf(reference, this.grid, this.tiles);
    const frames = tile.animation?.map(
      (frame) => this.tiles.find({ ...reference, tile: frame.tile }).tile,
    );
    return {
      tile,
      frames: frames?.length ? frames : [tile],
      width: Math.max(1, Math.round(width)),
      height: Math.max(1, Math.round(height)),
    };
  }

  /** A cell's flips would also mirror where a tile lies, so one that is off centre gets an alternative. */
  #declare(stored: TileRef): void {
    const { tile, still } = this.tiles.find(stored);
    const { reference, ...box } = cellLookOf(stored, this.grid, this.tiles);
    const [x, y] = centreOf(box);
    const middle: Vec2 = [x - this.grid.cellWidth / 2, y - this.grid.cellHeight / 2];
    const { cell, fields, alternatives } = this.#slots.get(tile)!;
    const flips = flipBits(reference);
    if (alternatives.includes(flips) || (flips !== 0 && !middle.some(Boolean))) return;

    const { oneWay, carry } = tile.surface ?? {};
    const own: Record<string, Fields[string]> = {
      flip_h: reference.flipX || undefined,
      flip_v: reference.flipY || undefined,
      transpose: reference.flipDiagonal || undefined,
      texture_origin: middle.some(Boolean)
        ? wholeVector(middle.map((at) => -Math.round(at)))
        : undefined,
      [`physics_layer_${SOLID}/linear_velocity`]: carry && vector(carry),
    };
    const counts = [0, 0];
    for (const collision of tile.collision ?? []) {
      const layer = collision.class === 'hazard' ? HAZARD : SOLID;
      for (const points of tilePolygons(collision, still.rect, box, reference)) {
        const polygon = `physics_layer_${layer}/polygon_${counts[layer]!++}`;
        own[`${polygon}/points`] = packedPoints(shifted(points, middle));
        own[`${polygon}/one_way`] = oneWay || collision.class === 'one-way' || undefined;
      }
    }
    const name = `${cell.join(':')}/${alternatives.push(flips) - 1}`;
    fields[name] = 0;
    for (const [field, value] of Object.entries({ ...own, ...this.#data.ofTile(tile) })) {
      if (value !== undefined) fields[`${name}/${field}`] = value;
    }
  }
}
