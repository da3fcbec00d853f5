import { createPixels, packRgba, wordsOf } from '@levelport/core';
import { ByteWriter } from '../byte-writer.js';
import { buildPattern, buildPict } from './quickdraw.js';

/** Points are given as [x, y] on the play field, and stored y first and 80 lower. */
const stored = ([x, y]) => [y + 80, x];

/**
 * A `Plvl` resource. `tiles` is a list of [column, row, value]. A goodie is [column, row, kind], and
 * is also put in the grid.
 */
export function screenResource(id, parts = {}, byteOrder: 'big' | 'little' = 'big') {
  const {
    tiles = [[0, 19, 1]],
    sprites = [],
    goodies = [],
    start = [40, 340],
    pattern = 1000,
  } = parts;
  const writer = new ByteWriter(byteOrder).i16(sprites.length, goodies.length);
  for (const { at, min = [0, -80], max = [-40, -120], speed = [0, 0], set, flags = 2 } of sprites) {
    writer.i16(...[at, min, max].flatMap(stored), speed[1], speed[0], set, flags);
  }
  writer.zeros(204 - writer.length);
  for (const [slot, [column, row, kind]] of goodies.entries()) {
    writer
      .i16(...stored([20 * column, 20 * row]))
      .zeros(12)
      .i16(kind, (id % 1000) * 25 + slot);
  }
  const grid = new Array(640).fill(0);
  for (const [column, row, kind] of goodies) grid[column * 20 + row] = 0xc1 + kind;
  for (const [column, row, value] of tiles) grid[column * 20 + row] = value;
  writer
    .zeros(704 - writer.length)
    .u16(...grid)
    .i16(...stored(start), pattern);
  return { type: 'Plvl', id, data: writer.finish() };
}

/** A `WrLd` resource. A hazard is [death, explodes]. */
export function headerResource(parts = {}, byteOrder: 'big' | 'little' = 'big') {
  const { totals = [0, 0, 0], exit = 0, bonus = 0, hazards = [[1, 1]] } = parts;
  const slots = (of) =>
    Array.from({ length: 16 }, (_, index) => (hazards[index] ? of(hazards[index]) : 0));
  const writer = new ByteWriter(byteOrder).i16(
    ...totals,
    exit,
    bonus,
    ...slots(([death]) => death),
  );
  writer.u8(...slots(([, explodes]) => explodes));
  writer.i16(...slots(([death]) => death && 12), ...slots(([, explodes]) => explodes && 18));
  return { type: 'WrLd', id: 1000, data: writer.finish() };
}

/** Bands of `side` pixels: in turn a colour of their own, and a mask that is all opaque. */
export function bandedPixels(width, height, side, blue = 0) {
  const pixels = createPixels(width, height);
  for (let band = 0; band * side < height; band++) {
    const color = band % 2 ? packRgba(255, 255, 255) : packRgba(5 * band, 128, blue);
    wordsOf(pixels).fill(color, band * side * width, (band + 1) * side * width);
  }
  return pixels;
}

/** Plain art: the tile picture, a pattern, and a sprite picture for each count of sets. */
export function plainArt(setsPerPicture = [1, 1, 2, 1, 1]) {
  return [
    { type: 'PICT', id: 130, data: buildPict(bandedPixels(320, 900, 20)) },
    { type: 'ppat', id: 1000, data: buildPattern(bandedPixels(8, 8, 4, 99), 1) },
    ...setsPerPicture.map((sets, index) => ({
      type: 'PICT',
      id: 1000 + index,
      data: buildPict(bandedPixels(320, 80 * sets, 40, 10 * index)),
    })),
  ];
}

/** Two screens with both doors, and a bonus screen with the door back. No art. */
export function smallWorld(byteOrder: 'big' | 'little' = 'big') {
  const door = (set) => ({ at: [300, 340], set, flags: 0x42 });
  const walker = {
    at: [200, 300],
    min: [100, -80],
    max: [400, -120],
    speed: [2, 0],
    set: 2,
    flags: 0x0a,
  };
  const tiles = [0x01, 0x21, 0x51, 0x91, 0xa1, 0xaa, 0xb2, 0xf0].map((value, column) => [
    column,
    19,
    value,
  ]);
  const screens = {
    1000: {
      tiles,
      sprites: [walker, door(0)],
      goodies: [
        [3, 4, 0],
        [5, 4, 7],
      ],
    },
    1001: { sprites: [door(1)], goodies: [[9, 9, 1]] },
    10000: { sprites: [door(0)] },
  };
  return [
    headerResource({ totals: [1, 1, 1], exit: 1001, bonus: 1000 }, byteOrder),
    ...Object.entries(screens).map(([id, parts]) => screenResource(Number(id), parts, byteOrder)),
  ];
}
