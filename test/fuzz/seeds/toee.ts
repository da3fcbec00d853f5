import { buildPiece } from '../../builders/toee/art.js';
import { buildDat } from '../../builders/toee/dat.js';
import {
  buildFogHints,
  buildMap,
  buildMes,
  buildTab,
  pieceName,
  under,
} from '../../builders/toee/map.js';
import { buildObject, standpointField, waypointField } from '../../builders/toee/object.js';
import { buildModule } from '../../builders/toee/sample.js';
import { buildSector } from '../../builders/toee/sector.js';

const tile = [480, 480];
const bytesOf = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, data]) => [path, new Uint8Array(Buffer.from(data))]),
  );

const NPC = {
  prototype: 14001,
  id: 1,
  tile,
  rotation: 1,
  scripts_idx: { 9: { script: 4 } },
  critter_spells_known_idx: [[1, 2, 3, 4, 5, 6, 7, 8]],
  critter_inventory_list_idx: [2],
  npc_waypoints_idx: waypointField([{ tile, flags: 7 }, { tile: [482, 480] }]),
  npc_standpoints: standpointField([
    { mapId: 1, tile },
    { mapId: 1, tile, jumpPoint: 1 },
  ]),
};

export default async () => {
  const module = await buildModule();
  const without = (pattern) =>
    Object.fromEntries(Object.entries(module).filter(([path]) => !pattern.test(path)));
  // Tiles are most of a sector, so many lights and objects give its other parts their share.
  const busySector = buildSector({
    roofs: new Array(256).fill(0),
    lights: Array.from(
      { length: 60 },
      (_, index) => [{ tile }, { tile, particles: 1 }, { tile, night: {} }][index % 3],
    ),
    tileScripts: [{ tile, script: 1 }],
    objects: Array.from(
      { length: 40 },
      (_, index) => [NPC, { prototype: 2011, tile, scenery_teleport_to: 1 }][index % 2],
    ),
  });
  return {
    'a module': bytesOf({
      ...without(/\.jpg$|CRYPT/),
      'maps/SHRINE/469762055.svb': buildFogHints([7, 7], (x, y) => ((x + y) % 64 === 0 ? 5 : 0)),
      'maps/SHRINE/mapinfo.txt': 'SoundScheme: 1,2\r\nGround: 1\r\n',
      'maps/SHRINE/startloc.txt': '480\r\n480\r\n',
      'rules/MapLimits.mes': buildMes({ 5001: '1,2,3,4' }),
      'rules/partsys0.tab': buildTab([['Torch', 'flame']]),
    }),
    'a sector': { 'renamed.sec': busySector },
    mobs: bytesOf({
      'map/map.prp': module['maps/SHRINE/map.prp'],
      'map/a.mob': buildObject(NPC),
      'map/b.mob': buildObject({ prototype: 4001, id: 2, tile, item_parent: 1 }),
      'map/c.mob': buildObject({ prototype: 13001, id: 3, tile, pc_player_name: 'Ada' }),
    }),
    'ground art': bytesOf({
      ...under('maps/M', buildMap({ sectors: [] })),
      'art/ground/ground.mes': buildMes({ 1: 'day', 1001: 'night' }),
      [`art/ground/day/${pieceName(35, 32)}`]: await buildPiece('red', {
        box: { x: 90, y: 90, width: 40, height: 40 },
      }),
      [`art/ground/night/${pieceName(35, 32)}`]: await buildPiece('black'),
    }),
    'an archive': {
      'stored.dat': buildDat(under('maps/M', buildMap({ sectors: [], mobs: [NPC] })), {
        packed: false,
      }),
      'packed.dat': buildDat(under('maps/M', buildMap()), { guid: false }),
    },
  };
};
