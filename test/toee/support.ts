import { load } from '#test/support/levels.js';

/** Loads a level, and adds ways to ask about it in the game's own terms. */
export async function loadMap(input, options) {
  const loaded = await load(input, options);
  const [area] = loaded.level.areas;
  const { columns, origin } = area.grid;
  const layer = (id) => area.layers.find((candidate) => candidate.id === id);

  /** For each cell of a tile layer, its tile or `undefined`. */
  const tiles = (id) => {
    const { palette = [], cells = [] } = layer(id) ?? {};
    const all = loaded.level.tilesets.find((tileset) => tileset.id === id)?.tiles;
    const found = [undefined, ...palette.map(({ tile }) => all.find((one) => one.id === tile))];
    return cells.map((cell) => found[cell]);
  };
  return {
    ...loaded,
    area,
    layer,
    tiles,
    tileAt: (id, [x, y]) => tiles(id)[(x - origin[1]) * columns + y - origin[0]],
    subtiles: (id) =>
      tiles(id).reduce((sum, tile) => sum + (tile ? countBits(tile.properties.mask) : 0), 0),
    ofClass: (name) => area.entities.filter((entity) => entity.class === name),
    objects: area.entities.filter(({ properties }) => 'prototype' in properties),
    canvasPixelOf: ({ position }) =>
      position.map((value, axis) => value + area.properties.canvasOrigin[axis]),
    warnings: loaded.diagnostics.filter(
      ({ severity, code }) => severity !== 'info' && code !== 'missing-art',
    ),
  };
}

export const countBits = (mask) => mask.toString(2).replaceAll('0', '').length;

/** How often each value occurs. */
export function tally(values) {
  const counts = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}
