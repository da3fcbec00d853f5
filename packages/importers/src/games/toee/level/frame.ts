import {
  type Affine,
  boundsOf,
  type Grid,
  isometricToPixel,
  pixelToIsometric,
  roundTo,
  type Vec2,
} from '@levelport/core';
import {
  centreOfTile,
  fractionalTile,
  type Position,
  positionAt,
  SECTOR_SIDE,
  sectorOfTile,
  TILE_HEIGHT,
  TILE_WIDTH,
} from '../coordinates.js';

/** Where the centre of a map's middle tile lies on the canvas of its ground art. */
const MIDDLE_ON_CANVAS: Vec2 = [8428, 9088];

const middleTile = ([width, height]: Vec2): Vec2 => [width >> 1, height >> 1];

/**
 * The rectangle of tiles around a map's sectors, as an isometric grid. Columns run down-right, as
 * the game's y does, so the axes swap: a row is an x.
 */
export class Frame {
  readonly firstTile: Vec2;

  constructor(readonly grid: Grid) {
    const [y, x] = grid.origin ?? [0, 0];
    this.firstTile = [x, y];
  }

  static around(sectors: readonly Vec2[], mapSize: Vec2): Frame {
    const spanned = sectors.length > 0 ? sectors : [sectorOfTile(middleTile(mapSize))];
    const box = boundsOf(spanned);
    const [x, y] = [box.x * SECTOR_SIDE, box.y * SECTOR_SIDE];
    const [rows, columns] = [(box.width + 1) * SECTOR_SIDE, (box.height + 1) * SECTOR_SIDE];
    const cell = { cellWidth: TILE_WIDTH, cellHeight: TILE_HEIGHT };
    return new Frame({ orientation: 'isometric', ...cell, columns, rows, origin: [y, x] });
  }

  /** Where pixel (0, 0) lies on the canvas. */
  canvasOrigin(mapSize: Vec2): Vec2 {
    const [x, y] = this.pixelOf(centreOfTile(middleTile(mapSize)));
    return [MIDDLE_ON_CANVAS[0] - x, MIDDLE_ON_CANVAS[1] - y];
  }

  get cellCount(): number {
    return this.grid.columns * this.grid.rows;
  }

  /** From pixels to the game's fractional tiles. */
  get toGame(): Affine {
    const [x, y] = this.firstTile;
    const [across, down, half] = [1 / TILE_WIDTH, 1 / TILE_HEIGHT, this.grid.rows / 2];
    return [-across, down, 0, x + half, across, down, 0, y - half, 0, 0, 1, 0];
  }

  /** From fractional tiles. */
  pixelAt(x: number, y: number): Vec2 {
    return isometricToPixel(this.grid, y - this.firstTile[1], x - this.firstTile[0]);
  }

  pixelOf(position: Position): Vec2 {
    const [x, y] = this.pixelAt(...fractionalTile(position));
    return [roundTo(x, 2), roundTo(y, 2)];
  }

  positionAt(pixel: Vec2): Position {
    const [column, row] = pixelToIsometric(this.grid, ...pixel);
    return positionAt([this.firstTile[0] + row, this.firstTile[1] + column]);
  }

  /** A tile's place in the cells of a layer, if it is in the frame. */
  cellOf([x, y]: Vec2): number | undefined {
    const { columns, rows } = this.grid;
    const [row, column] = [x - this.firstTile[0], y - this.firstTile[1]];
    const isInside = row >= 0 && row < rows && column >= 0 && column < columns;
    return isInside ? row * columns + column : undefined;
  }
}
