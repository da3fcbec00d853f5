import { add, cross, dot, normalize, scale, subtract } from '@levelport/core';

export const CONTENTS = {
  solid: 1,
  lava: 8,
  slime: 0x10,
  water: 0x20,
  fog: 0x40,
  clip: 0x10000,
  trigger: 0x40000000,
};
export const SURFACE = { sky: 4, nodraw: 0x80, nolightmap: 0x400 };

const SIDES = ['-x', '+x', '-y', '+y', '-z', '+z'];
const UNITS_PER_IMAGE = 128;

const unit = (axis, sign = 1) => [0, 1, 2].map((other) => (other === axis ? sign : 0));

export const vertex = (position, uv = [0, 0], normal = [0, 0, 1]) => ({
  position,
  uv,
  lightmapUv: [0.5, 0.5],
  normal,
  color: [32, 32, 32, 255],
});

/** A map in the making: what an editor and a compiler would settle between them. */
export class Draft {
  shaders = [];
  models = [{ surfaces: [], brushes: [] }];
  entities = [];
  fogs = [];
  /** Each is RGB, at the size of the format's pages. */
  lightmaps = [];
  #model = this.models[0];

  constructor(worldspawn = {}) {
    this.entity('worldspawn', worldspawn);
  }

  /** @returns Its index. */
  shader(name, contents = CONTENTS.solid, surface = 0) {
    return this.shaders.push({ name, contents, surface }) - 1;
  }

  /** Arrays among the keys are written as vectors. */
  entity(classname, keys = {}) {
    this.entities.push({ classname, ...keys });
    return this;
  }

  /** What `build` adds belongs to a new brush entity. */
  brushEntity(classname, keys, build) {
    this.#model = { surfaces: [], brushes: [] };
    this.entity(classname, { ...keys, model: `*${this.models.push(this.#model) - 1}` });
    build();
    this.#model = this.models[0];
    return this;
  }

  surface(surface) {
    this.#model.surfaces.push({ type: 1, lightmap: -3, vertices: [], indices: [], ...surface });
    return this.#model.surfaces.at(-1);
  }

  /** A rectangle whose front is `across` x `up`. With `fit`, its image covers it once. */
  quad(shader, corner, across, up, { fit = false, ...rest } = {}) {
    const normal = normalize(cross(across, up));
    const along = (direction, position) => dot(position, normalize(direction)) / UNITS_PER_IMAGE;
    const vertices = [
      [0, 0],
      [0, 1],
      [1, 1],
      [1, 0],
    ].map(([s, t]) => {
      const position = add(corner, add(scale(across, s), scale(up, t)));
      return vertex(
        position,
        fit ? [s, 1 - t] : [along(across, position), -along(up, position)],
        normal,
      );
    });
    return this.surface({ shader, vertices, indices: [0, 1, 2, 0, 2, 3], ...rest });
  }

  /** @param cuts More planes, each `[x, y, z, distance]`. */
  brush(shader, min, max, cuts = []) {
    const box = [0, 1, 2].flatMap((axis) => [
      [...unit(axis, -1), -min[axis]],
      [...unit(axis), max[axis]],
    ]);
    this.#model.brushes.push({ shader, min, max, planes: [...box, ...cuts] });
    return this;
  }

  /** A brush with surfaces on the sides named, such as `-x +z`. `top` is the shader of `+z`. */
  box(shader, min, max, sides = SIDES.join(' '), { top = shader, ...options } = {}) {
    const size = subtract(max, min);
    for (const side of sides.split(' ').filter(Boolean)) {
      const [axis, sign] = [SIDES.indexOf(side) >> 1, side[0] === '+' ? 1 : -1];
      const upAxis = axis === 2 ? 1 : 2;
      const across = cross(unit(upAxis), unit(axis, sign)).map((part, at) => part * size[at]);
      const corner = min.map((low, at) =>
        across[at] < 0 || (at === axis && sign > 0) ? max[at] : low,
      );
      this.quad(side === '+z' ? top : shader, corner, across, unit(upAxis, size[upAxis]), options);
    }
    return this.brush(shader, min, max);
  }

  /** Rows of control points. Its front is the direction along a row x the direction down the rows. */
  patch(shader, rows, [imagesAcross, imagesDown] = [1, 1], options = {}) {
    const [width, height] = [rows[0].length, rows.length];
    const at = (row, column) =>
      rows[Math.max(0, Math.min(height - 1, row))][Math.max(0, Math.min(width - 1, column))];
    const vertices = rows.flatMap((points, row) =>
      points.map((position, column) => {
        const across = subtract(at(row, column + 1), at(row, column - 1));
        const down = subtract(at(row + 1, column), at(row - 1, column));
        const uv = [(column / (width - 1)) * imagesAcross, (row / (height - 1)) * imagesDown];
        return vertex(position, uv, normalize(cross(across, down)));
      }),
    );
    return this.surface({ type: 2, shader, vertices, patchSize: [width, height], ...options });
  }
}

/** A closed room of 256 x 256 x 128 with a start, lit by one page of the stored value `light`. */
export function room({ light = [40, 30, 20], side = 128, texture = 'textures/test/wall' } = {}) {
  const draft = new Draft({ message: 'A ^1Room' });
  const wall = draft.shader(texture);
  const lit = { lightmap: 0 };
  draft.lightmaps.push(Buffer.alloc(side * side * 3, Buffer.from(light)));
  return draft
    .box(wall, [-128, -128, -16], [128, 128, 0], '+z', lit)
    .box(wall, [-128, -128, 128], [128, 128, 144], '-z', lit)
    .box(wall, [-144, -128, 0], [-128, 128, 128], '+x', lit)
    .box(wall, [128, -128, 0], [144, 128, 128], '-x', lit)
    .box(wall, [-128, -144, 0], [128, -128, 128], '+y', lit)
    .box(wall, [-128, 128, 0], [128, 144, 128], '-y', lit)
    .entity('info_player_deathmatch', { origin: [0, 0, 24], angle: 90 });
}
