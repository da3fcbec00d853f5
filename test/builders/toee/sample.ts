import { cutIntoPieces } from './art.js';
import { buildDat } from './dat.js';
import {
  buildGlobalLight,
  buildMap,
  buildMes,
  buildPathNodes,
  buildTab,
  buildWater,
  under,
} from './map.js';
import { standpointField, waypointField } from './object.js';
import { LEGEND, paintPlan } from './paint-plan.js';

const FIRST_TILE = [470, 470];
const PIECES = { row: 34, column: 31, rows: 4, columns: 4 };
const TORCH = 5850744;

const SHRINE = `
  ++++++++++++++++++++++
  +,,,,,,,,,,,,,,,,,,T,+
  +,##########,,T,,,,,,+
  +,#........#,,,,,~~,,+
  +,#.==..___#,,,~~~~~,+
  +,#.==..___#,,~~~~~~,+
  +,#.....___#,,~~~~~,,+
  +,#........#,,,~~~,,,+
  +,#........#,,,,,,,T,+
  +,####..####,,,,,,,,,+
  +,,,,,::,,,,,,,==,,,,+
  +,,,,,::,,,,,,,,,,,,,+
  +,T,,,:::::::::::::::+
  +,,,,,:::::::::::::::+
  +,,,,,::,,,,,,,,,,,,,+
  +,,,,,::,,,#,,,,#,,,,+
  +,,,,,::,,,,....,,,,,+
  +,,T,,::,,,,....,,,,,+
  +,,,,,::,,,,....,,,T,+
  +,,,,,::,,,#,,,,#,,,,+
  +,,,,,::,,,,,,,,,,,,,+
  ++++++++++++++++++++++`
  .trim()
  .split(/\s+/);

const CRYPT = `
  ################
  #......#.......#
  #.=..=.#..~~~..#
  #.=..=....~~~..#
  #.........~~~..#
  #......#.......#
  ###..######..###
  #______#.......#
  #______#.==.==.#
  #______#.......#
  ################`
  .trim()
  .split(/\s+/);

/** From a line and a letter of a plan to a tile of the map. */
const at = (x, y) => [FIRST_TILE[0] + x, FIRST_TILE[1] + y];
const tilesOf = (plan) => (x, y) => LEGEND[plan[x - FIRST_TILE[0]]?.[y - FIRST_TILE[1]]];

const LAMPS = [at(4, 6), at(10, 8), at(17, 13.5)];
const torch = (tile) => ({
  tile: tile.map(Math.floor),
  type: 0,
  night: { rgb: [255, 170, 80], particles: TORCH },
});

function shrineMap() {
  const tileAt = tilesOf(SHRINE);
  const patrol = [at(12, 9), at(12, 18), at(20, 18), at(20, 9)].map((tile) => ({ tile }));
  const bed = { mapId: 5001, tile: at(7, 4) };
  return {
    ...buildMap({
      groundArt: 1,
      tileAt,
      lights: LAMPS.map(torch),
      tileScripts: [{ tile: at(17, 14), script: 12 }],
      objects: [
        { prototype: 1, tile: at(9, 6), offset_y: 14, portal_flags: 1, portal_lock_dc: 15 },
        { prototype: 2014, tile: at(5, 9), scenery_teleport_to: 2 },
      ],
      mobs: [
        {
          prototype: 14001,
          id: 1,
          tile: at(6, 5),
          rotation: 3.927,
          npc_standpoints: standpointField([{ mapId: 5001, tile: at(6, 5) }, bed]),
          critter_inventory_list_idx: [2],
        },
        { prototype: 10001, id: 2, tile: at(6, 5), flags: 0x1000, item_parent: 1 },
        {
          prototype: 14002,
          id: 3,
          tile: at(12, 12),
          rotation: 2.356,
          npc_waypoints_idx: waypointField(patrol),
        },
        {
          prototype: 1001,
          id: 4,
          tile: at(8, 15),
          scripts_idx: { 39: { script: 30, counters: [3, 0, 0, 0] } },
        },
        {
          prototype: 7001,
          id: 5,
          tile: at(8, 15),
          flags: 0x1000,
          item_parent: 4,
          money_quantity: 40,
        },
      ],
    }),
    'hsd469762055.hsd': buildWater([7, 7], (x, y) => tileAt((x / 3) | 0, (y / 3) | 0)?.depth ?? 0),
    'global.lit': buildGlobalLight(),
    'pathnode.pnd': buildPathNodes([
      { id: 0, tile: at(7, 7), neighbors: [1] },
      { id: 1, tile: at(12, 7), neighbors: [0, 2] },
      { id: 2, tile: at(12, 19), neighbors: [1] },
    ]),
  };
}

const cryptMap = () =>
  buildMap({
    groundArt: 2,
    tileAt: tilesOf(CRYPT),
    lights: [{ tile: at(3, 11), rgb: [120, 200, 255] }],
    objects: [{ prototype: 2015, tile: at(8, 2), scenery_teleport_to: 1 }],
    mobs: [{ prototype: 14003, id: 6, tile: at(7, 12), rotation: 5.5 }],
  });

const PROTOTYPES = [
  [1, 'portal', 'Oak Door'],
  [1001, 'container', 'Offering Chest'],
  [2014, 'scenery', 'Stairs Down'],
  [2015, 'scenery', 'Stairs Up'],
  [7001, 'money', 'Silver'],
  [10001, 'key', 'Shrine Key'],
  [14001, 'npc', 'Keeper'],
  [14002, 'npc', 'Watchman'],
  [14003, 'npc', 'Skeleton', { 152: 'ONF_KOS' }],
];

const painted = (plan, lamps) => cutIntoPieces(paintPlan(plan, FIRST_TILE, lamps), PIECES);

/** A module of two maps: a shrine, by day and by night, and the crypt below it. */
export async function buildModule() {
  return {
    ...under('maps/SHRINE', shrineMap()),
    ...under('maps/CRYPT', cryptMap()),
    ...under('art/ground/shrine-day', await painted(SHRINE)),
    ...under('art/ground/shrine-night', await painted(SHRINE, LAMPS)),
    ...under('art/ground/crypt', await painted(CRYPT, [at(3, 11), at(8, 3)])),
    'art/ground/ground.mes': buildMes({ 1: 'shrine-day', 1001: 'shrine-night', 2: 'crypt' }),
    'rules/MapList.mes': buildMes({
      5001: `SHRINE, ${at(19, 6).join(', ')}, Flag: OUTDOOR`,
      5002: `CRYPT, ${at(8, 4).join(', ')}`,
    }),
    'mes/map_names.mes': buildMes({ 5001: 'Wayside Shrine', 5002: 'Shrine Crypt' }),
    'rules/jumppoint.tab': buildTab([
      [1, 'Top of the stairs', 5001, ...at(7, 9)],
      [2, 'Foot of the stairs', 5002, ...at(8, 4)],
    ]),
    'rules/protos.tab': buildTab(
      PROTOTYPES.map(([id, type, , cells]) => ({ 0: id, 1: `obj_t_${type}`, 23: id, ...cells })),
    ),
    'mes/description.mes': buildMes(
      Object.fromEntries(PROTOTYPES.map(([id, , name]) => [id, name])),
    ),
  };
}

export async function buildSample() {
  return { 'wayside.dat': buildDat(await buildModule()) };
}
