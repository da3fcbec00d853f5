import { ByteWriter } from '../byte-writer.js';
import { facesOf } from './boxes.js';

const MINOR_VERSIONS = { WR: 23, WRRGB: 24, WREXT: 30 };
const [AIR, WATER] = [1, 2];
const NO_NODE = 0xffffff;
/** The texture axes of a wall across X, a wall across Y, and a floor. */
const TEXTURE_AXES = [
  [
    [0, 4, 0],
    [0, 0, -4],
  ],
  [
    [4, 0, 0],
    [0, 0, -4],
  ],
  [
    [0, 4, 0],
    [4, 0, 0],
  ],
];

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function writeTexel(out, color, { chunk, lightmapFormat }) {
  const [red, green, blue] = color.map((value) => Math.min(255, Math.round(value)));
  const five = (value) => Math.round((value * 31) / 255);
  if (chunk === 'WR') out.u8(red);
  else if (lightmapFormat) out.u8(blue, green, red, 255);
  // The top bit means nothing, and is set in some real files.
  else out.u16(five(red) | (five(green) << 5) | (five(blue) << 10) | 0x8000);
}

/** The older formats anchor the texture at any corner, and keep a base only from 0 to 16. */
function mappingOf({ corners, plane }, { chunk }) {
  const axes = TEXTURE_AXES[plane >> 1];
  const anchor = chunk === 'WREXT' ? 0 : 2;
  const stOf = (point) => axes.map((axis) => dot(point, axis) / 16);
  const base = stOf(corners[anchor]).map((value) => ((value % 16) + 16) % 16);
  const shift = stOf(corners[anchor]).map((value, at) => base[at] - value);
  const texels = corners.map((corner) => stOf(corner).map((value, at) => 4 * (value + shift[at])));
  const least = [0, 1].map((at) => Math.floor(Math.min(...texels.map((texel) => texel[at]))));
  const size = [0, 1].map(
    (at) => Math.ceil(Math.max(...texels.map((texel) => texel[at]))) - least[at] + 1,
  );
  const pointOf = (x, y) =>
    corners[anchor].map(
      (value, at) =>
        value +
        axes[0][at] * ((least[0] + x) / 4 - base[0]) +
        axes[1][at] * ((least[1] + y) / 4 - base[1]),
    );
  return { axes, anchor, base, least, size, pointOf };
}

function textureOf({ plane, destination }, box) {
  if (destination !== undefined) return box.surface ?? (box.water ? 248 : 247);
  return (plane === 4 ? box.floor : plane === 5 ? box.ceiling : box.wall) ?? 1;
}

function writeCell(out, box, boxes, options) {
  const isDrawn = ({ destination }) =>
    !boxes[destination] || !boxes[destination].water !== !box.water;
  const rank = (face) => (face.destination === undefined ? 0 : isDrawn(face) ? 1 : 2);
  const faces = facesOf(box, boxes).sort((a, b) => rank(a) - rank(b));
  const drawn = faces.filter(isDrawn).map((face) => ({ ...face, ...mappingOf(face, options) }));
  const vertices = [...new Set(faces.flatMap(({ corners }) => corners.map(String)))];
  const portalCount = faces.filter((face) => rank(face) > 0).length;
  const switchable = options.layers.length - 1;

  out.u8(vertices.length, faces.length, drawn.length, portalCount, 6, box.water ? WATER : AIR, 0);
  out.zeros(6).u8(switchable, 0).zeros(16);
  for (const vertex of vertices) out.f32(...vertex.split(',').map(Number));
  for (const { plane, destination = 0 } of faces) out.u8(0, 4, plane, 0).u16(destination, 0);
  for (const face of drawn) {
    out.f32(...face.axes.flat());
    if (options.chunk === 'WREXT') out.f32(...face.base).u16(textureOf(face, box));
    else out.u16(...face.base.map((value) => value * 4096)).u8(textureOf(face, box), face.anchor);
    out.u16(0x5555).f32(1, 0, 0, 0);
  }
  out.u32(faces.length * 4);
  for (const { corners } of faces) out.u8(...corners.map((at) => vertices.indexOf(String(at))));
  for (const axis of [0, 1, 2]) {
    out.f32(...[0, 0, 0].with(axis, 1), -box.from[axis], ...[0, 0, 0].with(axis, -1), box.to[axis]);
  }
  out.zeros(2 * switchable);
  for (const { least, size } of drawn) {
    out
      .i16(...least, size[0])
      .u8(size[1], size[0])
      .zeros(8)
      .u32(2 ** switchable - 1);
  }
  for (const { size, pointOf, normal, from, to } of drawn) {
    const onFace = (point) => point.map((value, at) => Math.max(from[at], Math.min(value, to[at])));
    for (const lightAt of options.layers) {
      for (let y = 0; y < size[1]; y++) {
        for (let x = 0; x < size[0]; x++)
          writeTexel(out, lightAt(onFace(pointOf(x, y)), normal), options);
      }
    }
  }
  out.i32(1).u16(0);
}

/** Tries the cells in turn: six planes and a leaf for each. */
function writeTree(out, cellCount) {
  out.u32(0, cellCount * 7);
  for (let cell = 0; cell < cellCount; cell++) {
    const nextCell = cell + 1 < cellCount ? (cell + 1) * 7 : NO_NODE;
    for (let plane = 0; plane < 6; plane++) out.u32(0, cell, plane, cell * 7 + plane + 1, nextCell);
    out.u32(1 << 24, 0, 0, cell, 0);
  }
}

function writeLights(out, lights, { chunk }) {
  const records =
    chunk === 'WREXT' ? [{ at: [0, 0, 0], brightness: [100, 0, 0] }, ...lights] : lights;
  out.i32(records.length, 0);
  for (const { at, brightness, direction = [0, 0, 0], cones = [-1, 0], radius = 0 } of records) {
    out.f32(...at, ...direction, ...brightness.slice(0, chunk === 'WR' ? 1 : 3), ...cones, radius);
  }
  const unused = (chunk === 'WREXT' ? 0 : 768 - records.length) + 32;
  out.zeros(unused * (chunk === 'WR' ? 40 : 48));
}

/**
 * A world chunk, by its name, for boxes of `{ from, to, water, floor, wall, ceiling, surface }`.
 * Each of `layers` gives the light at a point and normal: the static one, then the switchable ones.
 */
export function buildWorld(boxes, settings = {}) {
  const options = { chunk: 'WREXT', layers: [() => [128, 128, 128]], lights: [], ...settings };
  const { chunk, minor = MINOR_VERSIONS[chunk], flags = 0 } = options;
  const out = new ByteWriter();
  if (chunk === 'WREXT')
    out.u32(20, 5, flags, options.lightmapFormat ?? 0, options.lightmapScale ?? 0);
  out.u32(0, boxes.length);
  for (const box of boxes) writeCell(out, box, boxes, options);
  writeTree(out, boxes.length);
  if (chunk === 'WREXT') out.zeros(boxes.length * (flags & 4 ? 2 : 1));
  writeLights(out, options.lights, options);
  out.u32(0, 0, 0); // No animated lights, brush links or brush planes.
  return { [chunk]: { major: 0, minor, body: out.finish() } };
}
