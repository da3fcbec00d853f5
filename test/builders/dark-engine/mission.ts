import { ByteWriter } from '../byte-writer.js';
import { buildObjectMap, buildObjects } from './objects.js';
import { buildDarkMiss, buildTagFile, openingUpTo } from './tag-file.js';
import { buildWorld } from './world.js';

export const ROOM = { from: [-8, -12, 0], to: [8, 12, 10] };

const centerOf = ({ from, to }) => from.map((value, axis) => (value + to[axis]) / 2);
const halfExtentsOf = ({ from, to }) => from.map((value, axis) => (to[axis] - value) / 2);

/** @param names `family/name` for each texture id from 1 up. */
function buildTextureList(names) {
  const tokens = ['fam', ...new Set(names.map((name) => name.split('/')[0]))];
  const out = new ByteWriter().u32(0, names.length + 1, tokens.length);
  for (const token of tokens) out.text(token, 16);
  out.u32(0).text('null', 16);
  for (const [family, name] of names.map((path) => path.split('/'))) {
    out.u8(1, tokens.indexOf(family) + 1, 0, 0).text(name, 16);
  }
  return out.finish();
}

/** Brushes are boxes with an `operation`, and perhaps a `shape`, `angles` and `texture`. */
function buildBrushes(brushes) {
  const out = new ByteWriter();
  brushes.forEach(({ operation, shape = 1, angles = [0, 0, 0], texture = 1, ...box }, index) => {
    out
      .i16(index + 1, index)
      .i32(shape)
      .i16(texture)
      .u8(operation, 0);
    out.f32(...centerOf(box), ...halfExtentsOf(box)).u16(...angles, 0);
    out.zeros(23).u8(6).zeros(8);
    for (let face = 0; operation >= 0 && face < 6; face++) out.i16(-1, 0, 16, 0, 0);
  });
  return out.finish();
}

/** Rooms are boxes with an `object`, and perhaps the numbers of their `neighbors`. */
function buildRooms(rooms) {
  const out = new ByteWriter().u32(1, rooms.length);
  rooms.forEach(({ object, neighbors = [], ...box }, number) => {
    out
      .i32(object)
      .i16(number)
      .f32(...centerOf(box));
    for (const axis of [0, 1, 2]) out.f32(...[0, 0, 0].with(axis, 1), -box.to[axis]);
    for (const axis of [0, 1, 2]) out.f32(...[0, 0, 0].with(axis, -1), box.from[axis]);
    out.u32(neighbors.length);
    for (const far of neighbors) out.zeros(24).u32(1).zeros(16).i32(far, number).zeros(16);
    out.zeros(4 * neighbors.length ** 2).u32(1, 1, object);
  });
  return out.finish();
}

/** A Thief level. `boxes: null` leaves it unbuilt, and `opening` replaces its first chunks. */
export function buildMission({
  boxes = [ROOM],
  world = {},
  textures = ['core/stone'],
  brushes = [],
  rooms = [],
  objects = [],
  archetypes = [],
  gamesys = 'dark.gam',
  opening = { ...openingUpTo(612, gamesys), DARKMISS: buildDarkMiss() },
  chunks = {},
} = {}) {
  return buildTagFile({
    ...opening,
    RENDPARAMS: new ByteWriter().zeros(16).f32(0.1).finish(),
    BRLIST: buildBrushes(brushes),
    ...(boxes && buildWorld(boxes, world)),
    TXLIST: buildTextureList(textures),
    ...buildObjectMap(archetypes),
    ...buildObjects(objects),
    ROOM_DB: buildRooms(rooms),
    ...chunks,
  });
}

export const buildGamesys = (archetypes) =>
  buildTagFile({ FILE_TYPE: new ByteWriter().u32(0x40200).finish(), ...buildObjects(archetypes) });
