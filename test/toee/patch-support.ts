import { buildMap, buildMes, buildTab, under } from '#test/builders/toee/map.js';
import { standpointField, waypointField } from '#test/builders/toee/object.js';
import { exportFiles } from '#test/support/levels.js';
import { memoryFolder } from '#test/support/memory-folder.js';
import { patchFiles } from '../../index.js';
import { loadMap } from './support.js';

const KEEPER = { tile: [505, 470], offset: [3.25, -1.5] };
const carried = (id, prototype, holder, more) => ({
  id,
  prototype,
  tile: [1, 1],
  flags: 0x1000,
  item_parent: holder,
  ...more,
});

/** Sectors (7, 7) and (8, 7), which meet at x = 512, with a fence over their border. */
export const MODULE = {
  ...under(
    'maps/YARD',
    buildMap({
      sectors: [
        [7, 7],
        [8, 7],
      ],
      tileAt: (x, y) =>
        y === 465 && x > 500 && x < 520
          ? { blocked: 0x38, flyOver: 1, flags: 0x8000102 }
          : undefined,
      lights: [
        { tile: [506, 472], offset: [1.234567, -7], direction: [NaN, 0, 0], particles: 5850744 },
        { tile: [508, 473], type: 3, direction: [1, -1, 0], rgb: [1, 2, 3] },
        { tile: [515, 471], type: 0, night: { rgb: [255, 170, 80] } },
      ],
      objects: [
        { prototype: 1, tile: [507, 468], offset_y: 14, portal_flags: 1, portal_lock_dc: 15 },
        { prototype: 2001, tile: [509, 469], rotation: 1.37881 },
        { prototype: 2011, tile: [503, 475], scenery_teleport_to: 2 },
        { prototype: 2002, tile: [514, 474] },
      ],
      mobs: [
        {
          id: 1,
          prototype: 14001,
          tile: KEEPER.tile,
          offset_x: KEEPER.offset[0],
          offset_y: KEEPER.offset[1],
          npc_standpoints: standpointField([
            { mapId: 1, ...KEEPER },
            { mapId: 2, tile: [480, 480] },
          ]),
          npc_waypoints_idx: waypointField([
            { tile: [505, 471], flags: 2, delayMs: 900 },
            { tile: [510, 471] },
          ]),
          critter_inventory_num: 2,
          critter_inventory_list_idx: [3, 2],
        },
        carried(2, 10001, 1, { key_key_id: 7 }),
        carried(3, 7001, 1, { money_quantity: 40 }),
        { id: 4, prototype: 1001, tile: [516, 476] },
        { id: 5, prototype: 14002, tile: [517, 470], rotation: 2.3561945, npc_leader: 1 },
      ],
    }),
  ),
  'rules/MapList.mes': buildMes({ 1: 'YARD, 504, 472', 2: 'TOWN, 480, 480' }),
  'rules/jumppoint.tab': buildTab([
    [1, 'Gate', 1, 504, 474],
    [2, 'Town', 2, 480, 480],
    [3, 'Inn', 2, 490, 490],
  ]),
  'rules/protos.tab': buildTab(
    Object.entries({
      1: 'portal',
      1001: 'container',
      2001: 'scenery',
      2002: 'scenery',
      2011: 'scenery',
      14001: 'npc',
      14002: 'npc',
    }).map(([id, type]) => [id, `obj_t_${type}`]),
  ),
  'mes/description.mes': buildMes({
    1: 'Door',
    1001: 'Chest',
    2001: 'Barrel',
    2002: 'Cart',
    2011: 'Way out',
    7001: 'Silver',
    10001: 'Key',
    14001: 'Keeper',
    14002: 'Guard',
  }),
};

const exported = {};
/** The yard's export, which is made once. */
export async function exportOf(format) {
  exported[format] ??= loadMap(MODULE).then((map) => exportFiles(map, format));
  return (await exported[format]).files;
}

/** Patches a module, and gives it again with the patched files laid over it. */
export async function patch(edited, module = MODULE) {
  const result = await patchFiles(memoryFolder('input', module), memoryFolder('export', edited));
  const files = Object.fromEntries(result.files.map(({ path, bytes }) => [path, bytes]));
  return {
    ...result,
    files,
    texts: result.edits.map(({ text }) => text),
    patched: { ...module, ...files },
  };
}

/** The paths at which a patched module has other bytes than the yard. */
export const changedIn = (module) =>
  Object.keys(MODULE).filter(
    (path) => !Buffer.from(module[path]).equals(Buffer.from(MODULE[path])),
  );

/** A TMJ map, with what a user does to one in Tiled, in the game's tiles. */
export class Editor {
  constructor(files) {
    this.files = files;
    this.map = JSON.parse(files['YARD.tmj']);
    const own = (name) => this.map.properties.find((each) => each.name === name).value;
    this.first = [own('originRow'), own('originColumn')];
  }

  static async open() {
    return new Editor(await exportOf('tmj'));
  }

  get saved() {
    return { ...this.files, 'YARD.tmj': JSON.stringify(this.map) };
  }

  get objects() {
    return this.map.layers.flatMap(({ objects }) => objects ?? []);
  }

  find(name, index = 0) {
    return this.objects.filter((object) => object.name === name || object.type === name)[index];
  }

  #layerOf(object) {
    return this.map.layers.find(({ objects }) => objects?.includes(object));
  }

  move(object, dx, dy) {
    object.x += dy * 28;
    object.y += dx * 28;
    return object;
  }

  /** Without a value, the property is removed. */
  set(object, name, value) {
    const type = { number: 'float', boolean: 'bool' }[typeof value] ?? 'string';
    const old = object.properties.find((each) => each.name === name);
    object.properties = object.properties.filter((each) => each !== old);
    if (value !== undefined) object.properties.push({ name, type, ...old, value });
    return object;
  }

  copy(object) {
    const copy = { ...structuredClone(object), id: this.map.nextobjectid++ };
    this.#layerOf(object).objects.push(copy);
    return copy;
  }

  remove(object) {
    const { objects } = this.#layerOf(object);
    objects.splice(objects.indexOf(object), 1);
  }

  add(type, [x, y], properties = {}) {
    const at = { x: (y - this.first[1] + 0.5) * 28, y: (x - this.first[0] + 0.5) * 28 };
    const object = {
      id: this.map.nextobjectid++,
      type,
      name: '',
      point: true,
      ...at,
      properties: [],
    };
    this.map.layers.find(({ name }) => name === 'Lights').objects.push(object);
    for (const [name, value] of Object.entries(properties)) this.set(object, name, value);
    return object;
  }

  /** Without a tile, it erases. */
  paint(name, [x, y], tile, tileset = name) {
    const { firstgid } = this.map.tilesets.find(
      (each) => each.name.toLowerCase() === tileset.toLowerCase(),
    );
    const { data } = this.map.layers.find((layer) => layer.name === name);
    data[(x - this.first[0]) * this.map.width + y - this.first[1]] =
      tile === undefined ? 0 : firstgid + tile;
  }

  /** Map > Resize Map, with a margin of so many cells all round. */
  grow(margin) {
    const { map } = this;
    const size = { width: map.width + 2 * margin, height: map.height + 2 * margin };
    for (const layer of map.layers.filter(({ data }) => data)) {
      const data = Array(size.width * size.height).fill(0);
      for (const [at, gid] of layer.data.entries())
        data[(Math.floor(at / map.width) + margin) * size.width + (at % map.width) + margin] = gid;
      Object.assign(layer, size, { data });
    }
    for (const object of this.objects) this.move(object, margin, margin);
    Object.assign(map, size);
    this.first = this.first.map((first) => first - margin);
  }
}
