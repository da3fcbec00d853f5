// One map of a plan: where its pixels lie in the area, and which storey each object is on.
import {
  type Affine,
  cross,
  dot,
  LevelportError,
  parseJson,
  subtract,
  type Vec2,
  type Vec3,
} from '@levelport/core';
import { markOfPaint, type TiledLayer, type TiledObject } from '@levelport/core/formats/tiled';
import { isNumbers } from '../../../shared/game-facts.js';
import type { ReadMap } from '../read/map.js';
import { lookUp } from '../restore/edits.js';

/** The gids of floor, liquid and hazard. */
const FLOOR_TILES = [1, 3, 4];

export interface Storey {
  /** The height that has most of its floor. */
  floorHeight: number;
  isShown: boolean;
  tiles?: TiledLayer & { type: 'tilelayer' };
}

export interface SheetLayer {
  layer: TiledLayer;
  storey?: Storey;
  /** Its own and its groups'. */
  offset: Vec2;
}

export interface Mark extends SheetLayer {
  object: TiledObject;
  sheet: Sheet;
}

function* spread(layers: TiledLayer[], within?: Omit<SheetLayer, 'layer'>): Generator<SheetLayer> {
  for (const layer of layers) {
    const [x, y] = within?.offset ?? [0, 0];
    const offset: Vec2 = [x + (layer.offsetx ?? 0), y + (layer.offsety ?? 0)];
    const floorHeight = lookUp(layer.properties).number('floorHeight');
    const isStorey = layer.type === 'group' && floorHeight !== undefined;
    const storey = isStorey
      ? {
          floorHeight,
          isShown: layer.visible,
          tiles: layer.layers.find((each) => each.type === 'tilelayer'),
        }
      : within?.storey;
    yield { layer, storey, offset };
    if (layer.type === 'group') yield* spread(layer.layers, { storey, offset });
  }
}

const columnOf = (affine: Affine, at: number) => [0, 4, 8].map((row) => affine[row + at]!) as Vec3;

function toGameOf({ properties, file }: ReadMap): Affine {
  const stated = parseJson(lookUp(properties).text('toGame') ?? 'null', file.location);
  if (isNumbers(stated, 12)) return stated as Affine;
  const message = 'Expected the property toGame of a plan, which is a list of 12 numbers.';
  throw new LevelportError(
    'damaged',
    message,
    { file: file.location },
    'Copy it from a new export.',
  );
}

export class Sheet {
  readonly layers: SheetLayer[];
  /** Lowest first. */
  readonly storeys: Storey[];
  readonly marks: Mark[];
  readonly unitsPerPixel: number;
  /** The point of the area at the map's first pixel. */
  readonly #corner: Vec2;
  /** The cells by which the map was resized at its left and top. Its pictures went along. */
  readonly #margin: Vec2;

  constructor(
    readonly map: ReadMap,
    areaToGame: Affine,
  ) {
    this.layers = [...spread(map.layers)];
    this.storeys = [...new Set(this.layers.flatMap(({ storey }) => storey ?? []))].sort(
      (a, b) => a.floorHeight - b.floorHeight,
    );
    this.marks = this.layers.flatMap((each) =>
      each.layer.type === 'objectgroup'
        ? each.layer.objects.map((object) => ({ ...each, object, sheet: this }))
        : [],
    );
    const toGame = toGameOf(map);
    const [east, north, up] = [0, 1, 2].map((at) => columnOf(areaToGame, at)) as [Vec3, Vec3, Vec3];
    const along = (axis: Vec3, other: Vec3, step: Vec3) =>
      dot(step, cross(other, up)) / dot(axis, cross(other, up));
    const start = subtract(columnOf(toGame, 3), columnOf(areaToGame, 3));
    this.unitsPerPixel = along(east, north, columnOf(toGame, 0));
    const pictures = this.layers.filter(
      ({ layer, storey }) => storey && layer.type === 'imagelayer',
    );
    const [x, y] = pictures[0]?.offset ?? [0, 0];
    const isResized = pictures.every(({ offset }) => offset[0] === x && offset[1] === y);
    const [left, top] = isResized ? [x, y] : [0, 0];
    this.#margin = [left / map.grid.cellWidth, top / map.grid.cellHeight];
    this.#corner = [
      along(east, north, start) - left * this.unitsPerPixel,
      along(north, east, start) + top * this.unitsPerPixel,
    ];
  }

  toPixel([x, y]: Vec2 | Vec3): Vec2 {
    return [(x - this.#corner[0]) / this.unitsPerPixel, (this.#corner[1] - y) / this.unitsPerPixel];
  }

  toArea([x, y]: Vec2): Vec2 {
    return [this.#corner[0] + x * this.unitsPerPixel, this.#corner[1] - y * this.unitsPerPixel];
  }

  showsFloor({ tiles }: Storey, point: Vec2 | Vec3): boolean {
    const [x, y] = this.toPixel(point);
    const { cellWidth, cellHeight } = this.map.grid;
    return (tiles?.chunks ?? []).some((chunk) => {
      const column = Math.floor(x / cellWidth) - chunk.x;
      const row = Math.floor(y / cellHeight) - chunk.y;
      return (
        column >= 0 &&
        column < chunk.width &&
        FLOOR_TILES.includes(chunk.data[row * chunk.width + column]!)
      );
    });
  }

  paintOf({ chunks }: TiledLayer & { type: 'tilelayer' }): number {
    const [left, top] = this.#margin;
    return chunks.reduce(
      (sum, { data, width, x, y }) => (sum + markOfPaint(data, width, [x - left, y - top])) >>> 0,
      0,
    );
  }
}
