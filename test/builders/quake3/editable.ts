import { ByteWriter } from '../byte-writer.js';
import { CONTENTS, Draft } from './draft.js';

export const UPPER_FLOOR = 256;
export const DAIS = 16;

/** A hall of 1024 x 512 with a dais at its west end, and a teleporter to a floor above. */
export function twoStoreys() {
  const draft = new Draft({ message: 'Two Storeys' });
  const wall = draft.shader('textures/test/wall');
  const trigger = draft.shader('textures/common/trigger', CONTENTS.trigger, 0x80);
  draft
    .box(wall, [-512, -256, -16], [512, 256, 0], '+z')
    .box(wall, [-512, -256, 512], [512, 256, 528], '-z')
    .box(wall, [-528, -256, 0], [-512, 256, 512], '+x')
    .box(wall, [512, -256, 0], [528, 256, 512], '-x')
    .box(wall, [-512, -272, 0], [512, -256, 512], '+y')
    .box(wall, [-512, 256, 0], [512, 272, 512], '-y')
    .box(wall, [-512, -256, 0], [-384, 256, DAIS], '+z +x')
    .box(wall, [-512, -256, UPPER_FLOOR - 16], [256, 256, UPPER_FLOOR], '+z -z');
  return draft
    .entity('info_player_deathmatch', { origin: [0, 0, 24], angle: 90 })
    .entity('info_player_deathmatch', { origin: [0, 128, UPPER_FLOOR + 24], angle: -90 })
    .entity('weapon_railgun', { origin: [-128, 64, 40] })
    .entity('item_health', { origin: '64.500000 -64.000000 24.000000', Wait: 10 })
    .entity('light', { origin: [128, 128, 200], light: 300 })
    .brushEntity('func_door', { angle: -1 }, () => draft.box(wall, [320, 192, 0], [384, 200, 96]))
    .brushEntity('trigger_teleport', { target: 'up' }, () =>
      draft.brush(trigger, [448, -64, 0], [480, 0, 64]),
    )
    .entity('misc_teleporter_dest', { targetname: 'up', origin: [-128, -128, UPPER_FLOOR + 32] });
}

/** The header of a file of bots' routes, and some bytes that stand for the rest. */
export const buildAas = (checksum, version = 5) =>
  new ByteWriter()
    .text('EAAS')
    .i32(version, version === 5 ? checksum ^ 0x65ee7700 : checksum)
    .text('routes')
    .finish();
