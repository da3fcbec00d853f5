import {
  anglesToward,
  type Light,
  type Quaternion,
  type Role,
  rotationFromAngles,
  type SpatialEntity,
  subtract,
  tidyFloat,
  type Vec3,
} from '@levelport/core';
import { fullBrightColor } from '../../../shared/colors.js';
import type { Faults } from '../bsp/faults.js';
import type { MapFile } from '../bsp/map-file.js';
import { isCoordinate } from '../bsp/records.js';
import type { Quake3EntityProperties } from '../properties.js';
import { type Block, classOf, decodeEntityLump, isWorldspawn } from '../text/blocks.js';
import { parseNumber, parseVector, plainTitle } from '../text/tokens.js';

const FIELD_OF_VIEW_DEGREES = 90;
const DEFAULT_LIGHT = 300;

/** The first that fits a class, in lower case, gives its role. */
const ROLES: readonly [RegExp, Role][] = [
  [
    /^info_(player_intermission|intermission)$|^(mp_global|pos_\w+)_intermission$|^(misc_portal|func)_camera$/,
    'camera',
  ],
  [/^info_player_|^team_\w+(player|spawn)$|^mp_\w+_spawn|^info_ut_spawn$/, 'start'],
  [/^item_botroam$/, 'waypoint'],
  [/^(weapon|ammo|item|holdable|health|armor|rune)_|^team_\w+flag$/, 'item'],
  [/^trigger_hurt$|^shooter_/, 'hazard'],
  [/^(trigger|target)_(changelevel|level_change)$/, 'exit'],
  [/^trigger_|^func_button$/, 'trigger'],
  [/^func_(door|rotatingdoor)/, 'door'],
  [/^func_(plat|train|bobbing|rotating|pendulum)$/, 'mover'],
  [/^func_(timer|group)$/, 'marker'],
  [/^func_|^misc_\w*model|^script_((brush)?model|object|vehicle)$/, 'prop'],
  [/^light(junior)?$/, 'light'],
  [
    /^(path|node|waypoint)(_|$)|^info_(camp|pathnode|vehicle_node\w*)$|^misc_teleporter_dest$|^target_position$/,
    'waypoint',
  ],
  [/^(actor|npc|monster|ai)_/, 'actor'],
];

function roleOf(className: string): Role {
  return ROLES.find(([pattern]) => pattern.test(className))?.[1] ?? 'marker';
}

function teamOf(className: string, { values }: Block): string | undefined {
  if (className === 'info_ut_spawn') return values.get('team')?.toLowerCase();
  const side = /^mp_\w+_spawn_(allie[ds]|axis)/.exec(className)?.[1];
  if (side) return side === 'axis' ? side : 'allies';
  return /^(?:team_(?:ctf_)?|info_player_\w*?)(red|blue|neutral|human|alien)/.exec(className)?.[1];
}

const tidyRotation = (yaw: number, pitch = 0, roll = 0) =>
  rotationFromAngles(yaw % 360, pitch % 360, roll % 360).map((part) =>
    Math.abs(part) < 1e-9 ? 0 : tidyFloat(part),
  ) as Quaternion;

function rotationOf({ values }: Block): Quaternion | undefined {
  // On a brush model, the angle is the direction of travel.
  if (values.get('model')?.startsWith('*')) return undefined;
  const [angles, angle] = [values.get('angles'), values.get('angle')];
  if (angles === undefined)
    return angle === undefined ? undefined : tidyRotation(parseNumber(angle));
  const [pitch, yaw, roll] = parseVector(angles);
  return tidyRotation(yaw, pitch, roll);
}

function lightOf({ values }: Block): Light {
  const channels = parseVector(values.get('_color') ?? values.get('color') ?? '');
  return {
    type: values.has('target') ? 'spot' : 'point',
    color: fullBrightColor(channels),
    intensity: parseNumber(values.get('light') ?? values.get('_light')) || DEFAULT_LIGHT,
  };
}

export function entityOf(block: Block, id: string, position: Vec3 | undefined): SpatialEntity {
  const { values, pairs } = block;
  const className = classOf(block).toLowerCase();
  const role = roleOf(className);
  const label = className === 'target_location' ? plainTitle(values.get('message')) : undefined;
  const name = label ?? values.get('targetname');
  const team = teamOf(className, block);
  const rotation = rotationOf(block);
  const properties: Quake3EntityProperties = Object.fromEntries(values);
  const isAsWritten = pairs.length === values.size && pairs.every(([key]) => values.has(key));
  const overview = className.endsWith('intermission');
  return {
    id,
    role,
    class: classOf(block),
    ...(name && { name }),
    ...(team && { team }),
    ...(position && { position }),
    ...(rotation && { rotation }),
    ...(role === 'light' && { light: lightOf(block) }),
    ...(role === 'camera' && {
      camera: { horizontalFovDegrees: FIELD_OF_VIEW_DEGREES, ...(overview && { overview }) },
    }),
    properties,
    ...(!isAsWritten && { original: { pairs } }),
    links: [],
  };
}

/** Each entity of the lump, with its number there in its id. */
export async function readEntities(map: MapFile, faults: Faults): Promise<SpatialEntity[]> {
  const { reader } = map.lump('entities');
  const blocks = await decodeEntityLump(reader, map.encoding, (expected, found, offset) =>
    faults.add(expected, found, reader.place(offset), 'The text is read on from the next brace.'),
  );
  return blocks.map((block, index) => {
    const id = `entity-${index}`;
    const origin = isWorldspawn(block) ? undefined : block.values.get('origin');
    const position = origin === undefined ? undefined : parseVector(origin);
    const isPlaced = !position || (position.every(isCoordinate) && !/nan|inf/i.test(origin!));
    if (!isPlaced) {
      const place = { ...reader.place(block.offset), entity: id };
      faults.add(
        'an origin',
        JSON.stringify(origin!.slice(0, 40)),
        place,
        'The entity has no position.',
      );
    }
    return entityOf(block, id, isPlaced ? position : undefined);
  });
}

/** Cameras and spot lights look at their target. */
export function aimAtTargets(entities: readonly SpatialEntity[]): void {
  const positions = new Map(entities.map(({ id, position }) => [id, position]));
  for (const entity of entities) {
    if (!(entity.camera || entity.light) || !entity.position) continue;
    const target = positions.get(entity.links[0]?.entity ?? '');
    if (target) entity.rotation = tidyRotation(...anglesToward(subtract(target, entity.position)));
  }
}
