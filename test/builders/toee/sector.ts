import { ByteWriter } from '../byte-writer.js';
import { buildObject, writePosition, writeScript } from './object.js';

export const sectorName = ([x, y]) => `${y * 2 ** 26 + x}.sec`;

function writeColor(writer, [red, green, blue] = [255, 255, 255]) {
  writer.u8(red, blue, green, 0xcd);
}

function writeBeam(writer, { direction = [0, -1, 0], range = 200, particles }) {
  writer.f32(...direction, range, 180);
  if (particles !== undefined) writer.u32(particles, 0xcdcd);
}

/** It has the parts that it is given, and by default the flags that announce them. */
function writeLight(writer, light) {
  const { night, particles = night && 0, type = 1, rgb, height = 60 } = light;
  const { flags = night ? 0x40 : particles === undefined ? 0 : 0x10 } = light;
  writeColor(writer.u64(0).u32(flags, type), rgb);
  writePosition(writer.u32(0xcdcd), light).f32(height);
  writeBeam(writer, { ...light, particles });
  if (!night) return;
  writeColor(writer.u32(night.type ?? 1), night.rgb);
  writeBeam(writer, { particles: 0, ...night });
}

/** @param tileAt Gives `{ material, blocked, flyOver, flags }` for a tile's x and y on the map. */
export function buildSector({
  sector = [7, 7],
  version = 0xaa0004,
  tileAt = () => ({}),
  lights = [],
  roofs,
  tileScripts = [],
  script,
  settings = [0, 0, 0, 0, 0, 0],
  objects = [],
} = {}) {
  const writer = new ByteWriter().u32(lights.length);
  for (const light of lights) writeLight(writer, light);
  const tiles = new Uint32Array(4096 * 4);
  for (let index = 0; index < 4096; index++) {
    const tile = tileAt(sector[0] * 64 + (index % 64), sector[1] * 64 + (index >> 6));
    const { material = 2, blocked = 0, flyOver = 0, flags = 0 } = tile ?? {};
    tiles[index * 4] = material;
    tiles[index * 4 + 1] = flags | (blocked << 9) | (flyOver << 18);
  }
  writer.bytes(new Uint8Array(tiles.buffer));
  writer.u32(...(roofs ? [0, ...roofs] : [1]), version);
  if (version >= 0xaa0001) {
    writer.u32(tileScripts.length);
    for (const { tile, ...record } of tileScripts) {
      writeScript(writer.u32(1, (tile[1] % 64) * 64 + (tile[0] % 64)), record).u32(0xcdcd);
    }
  }
  if (version >= 0xaa0002) writeScript(writer, script);
  if (version >= 0xaa0003) writer.i32(...settings);
  for (const object of objects) writer.bytes(buildObject(object));
  return writer.u32(objects.length).finish();
}
