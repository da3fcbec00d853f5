import { cellTopLeft } from '../../geometry/grid.js';
import type { Affine, Grid, Shape, Vec2 } from '../../level/types.js';
import type { TiledGeometry, TiledPoint } from './documents.js';
import { shiftPoint, transformShape } from './outlines.js';

/** Where an entity or a collision shape is, in an area's pixels. */
export interface Figure {
  position: Vec2;
  shape?: Shape;
  rotationDegrees?: number;
}

/** Rounds away the noise that a change of coordinates leaves, and the sign of a zero. */
export const tidy = (value: number): number => Number(value.toFixed(9)) + 0;

const tidyPoint = ([x, y]: Vec2): Vec2 => [tidy(x), tidy(y)];
const toPoint = ([x, y]: Vec2): TiledPoint => ({ x: tidy(x), y: tidy(y) });

/**
 * Between an area's pixels and the coordinates of a map's objects. On an isometric map those lie on
 * the unprojected grid, where a cell is as wide as it is high.
 */
export class ObjectSpace {
  /** Half a cell's width over its height, on an isometric map. */
  readonly #spread?: number;
  /** The pixel of the area at which objects have their (0, 0). */
  readonly #origin: Vec2;

  /** @param topLeft Where the map's picture starts in the area. */
  constructor(
    grid?: Grid,
    readonly topLeft: Vec2 = [0, 0],
  ) {
    this.#origin = topLeft;
    if (grid?.orientation !== 'isometric') return;
    this.#spread = grid.cellWidth / 2 / grid.cellHeight;
    this.#origin = [topLeft[0] + (grid.rows * grid.cellWidth) / 2, topLeft[1]];
  }

  /** For an infinite map, whose grid is the box around its tiles, and starts at its `origin`. */
  static ofInfinite(grid: Grid, statedSize: Pick<Grid, 'columns' | 'rows'>): ObjectSpace {
    const stated = { ...grid, ...statedSize };
    const [own, start] = [cellTopLeft(grid, 0, 0), cellTopLeft(stated, ...(grid.origin ?? [0, 0]))];
    return new ObjectSpace(stated, [own[0] - start[0], own[1] - start[1]]);
  }

  toMap([x, y]: Vec2): Vec2 {
    return this.#unproject([x - this.#origin[0], y - this.#origin[1]]);
  }

  toArea(point: Vec2): Vec2 {
    return shiftPoint(this.#origin, this.#project(point));
  }

  geometryOf({ position, shape, rotationDegrees: rotation = 0 }: Figure): TiledGeometry {
    if (shape && this.#spread) {
      const flat = transformShape(shape, (point) => this.#unproject(point));
      position = shiftPoint(position, this.#project(flat.shift), rotation);
      shape = flat.shape;
    }
    return { ...toPoint(this.toMap(position)), width: 0, height: 0, rotation, ...marksOf(shape) };
  }

  figureOf(geometry: TiledGeometry): Figure {
    const { rotation } = geometry;
    let position = this.toArea([geometry.x, geometry.y]);
    let shape = shapeOf(geometry);
    if (shape && this.#spread) {
      const seen = transformShape(shape, (point) => tidyPoint(this.#project(point)));
      position = shiftPoint(position, seen.shift, rotation);
      shape = seen.shape;
    }
    return {
      position: tidyPoint(position),
      ...(shape && { shape }),
      ...(rotation !== 0 && { rotationDegrees: rotation }),
    };
  }

  #project([x, y]: Vec2): Vec2 {
    return this.#spread ? [(x - y) * this.#spread, (x + y) / 2] : [x, y];
  }

  #unproject([x, y]: Vec2): Vec2 {
    return this.#spread ? [y + x / this.#spread / 2, y - x / this.#spread / 2] : [x, y];
  }
}

function marksOf(shape: Shape | undefined): Partial<TiledGeometry> {
  if (!shape) return { point: true };
  if ('points' in shape) return { [shape.kind]: shape.points.map(toPoint) };
  const size = { width: tidy(shape.width), height: tidy(shape.height) };
  if (shape.kind === 'rectangle') return size;
  if (shape.kind !== 'text') return { ...size, [shape.kind]: true };
  const style = Object.entries(shape.style ?? {}).filter(([, value]) => typeof value !== 'object');
  return { ...size, text: { ...Object.fromEntries(style), text: shape.text } };
}

function shapeOf(geometry: TiledGeometry): Shape | undefined {
  if (geometry.point) return undefined;
  for (const kind of ['polygon', 'polyline'] as const) {
    const points = geometry[kind]?.map(({ x, y }): Vec2 => [x, y]);
    if (points) return { kind, points };
  }
  const size = { width: Math.abs(geometry.width), height: Math.abs(geometry.height) };
  if (geometry.text) {
    const { text, ...style } = geometry.text;
    return { kind: 'text', ...size, text, ...(Object.keys(style).length > 0 && { style }) };
  }
  return {
    kind: geometry.ellipse ? 'ellipse' : geometry.capsule ? 'capsule' : 'rectangle',
    ...size,
  };
}

/** The same way back to the game's coordinates, for points that first go through `toArea`. */
export function affineThrough(toGame: Affine, toArea: (point: Vec2) => Vec2): Affine {
  const [origin, alongX, alongY] = [toArea([0, 0]), toArea([1, 0]), toArea([0, 1])];
  return [0, 4, 8].flatMap((start) => {
    const [perX = 0, perY = 0, perZ = 0, constant = 0] = toGame.slice(start);
    const step = ([x, y]: Vec2) => perX * (x - origin[0]) + perY * (y - origin[1]);
    return [step(alongX), step(alongY), perZ, perX * origin[0] + perY * origin[1] + constant].map(
      (value) => value + 0,
    );
  });
}

export function shiftAffine(toGame: Affine, [dx, dy]: Vec2): Affine {
  return affineThrough(toGame, ([x, y]) => [x + dx, y + dy]);
}
