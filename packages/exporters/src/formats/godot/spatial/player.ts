// Who looks at the level: a player who walks it, or a free camera.
import {
  add,
  anglesToward,
  ascending,
  DEGREE,
  distance,
  middleOf,
  rotate,
  rotationFromAngles,
  type SpatialArea,
  type SpatialEntity,
  UNTURNED,
  type Vec3,
} from '@levelport/core';
import { playerOf } from '../../../render/player.js';
import { part, scripted } from '../entities.js';
import type { SceneNode } from '../text/documents.js';
import { color, type Fields, vector } from '../text/values.js';
import type { World } from '../world.js';
import { upright } from './fittings.js';
import { boxNode, isSolid } from './shapes.js';
import { facing, ORIGIN } from './space.js';
import type { Workshop } from './workshop.js';

type Viewer = Pick<World, 'player' | 'start'>;

/** In metres a second, each second. */
const EARTH_GRAVITY = 9.8;
/** The share of its height that the body has, so that it fits under a ceiling of just that height. */
const BODY_SHARE = 0.985;
/** How many neighbours of a start the free camera takes in. */
const CROWD = 6;

const anglesOf = ({ rotation = UNTURNED }: SpatialEntity) =>
  anglesToward(rotate(rotation, [1, 0, 0]));

function cameraNode({ folder, spanMetres }: Workshop, fields: Fields): SceneNode {
  const far = Math.max(1000, Math.ceil(spanMetres * 3));
  return {
    name: 'Camera',
    type: 'Camera3D',
    fields: {
      ...fields,
      current: true,
      fov: upright(90),
      // Godot's culling fails where these are much further apart.
      near: Math.max(0.05, far / 100_000),
      far,
      script: folder.script('spatial/look'),
    },
  };
}

/** The fields of the viewer's instance in the main scene. */
const standing = ({ space, shift }: Workshop, position: Vec3, yaw: number) =>
  space.placed(add(position, shift), facing(rotationFromAngles(yaw)));

function walker(start: SpatialEntity, shop: Workshop): Viewer {
  const { folder, space, area } = shop;
  const rules = playerOf(area);
  const metres = (length: number) => space.metres(length)!;
  const [radius, height] = [metres(rules.radius), metres(rules.height * BODY_SHARE)];
  const gravity = space.metres(rules.gravity) || EARTH_GRAVITY;
  const jumpSpeed =
    space.metres(rules.jumpSpeed) ?? Math.sqrt(2 * gravity * metres(rules.jumpHeight));

  const player = {
    name: 'Player',
    type: 'CharacterBody3D',
    groups: ['player'],
    fields: {
      floor_max_angle: rules.maxSlopeDegrees * DEGREE,
      floor_snap_length: metres(rules.stepHeight),
      floor_constant_speed: true,
      floor_block_on_wall: false,
      slide_on_ceiling: true,
      ...scripted(folder, 'spatial/player', {
        speed: space.metres(rules.speed),
        swim_speed: space.metres(rules.swimSpeed),
        jump_speed: jumpSpeed,
        gravity,
        max_fall_speed: space.metres(rules.maxFallSpeed),
        acceleration: space.metres(rules.acceleration),
        friction: rules.friction,
        air_control: rules.airControl,
        step_height: metres(rules.stepHeight),
        ledge_height: Math.max(0, metres(rules.jumpHeight) - jumpSpeed ** 2 / (2 * gravity)),
      }),
    },
    children: [
      boxNode({ min: [-radius, 0, -radius], max: [radius, height, radius] }),
      cameraNode(shop, { position: vector([0, metres(rules.eyeHeight), 0]) }),
      part(folder, 'Health', 'health', { full: rules.health }),
      part(folder, 'Hands', 'spatial/hands'),
      part(folder, 'Respawn', 'spatial/respawn'),
      {
        name: 'Crosshair',
        type: 'ColorRect',
        fields: {
          anchors_preset: 8,
          anchor_left: 0.5,
          anchor_top: 0.5,
          anchor_right: 0.5,
          anchor_bottom: 0.5,
          offset_right: 2,
          offset_bottom: 2,
          mouse_filter: 2,
          color: color('#ffffff', 0.6),
        },
      },
    ],
  };
  return { player, start: standing(shop, start.position!, anglesOf(start)[0]) };
}

/** The reach of the crowd that an entity is in. Crowds in space lie far apart. */
function crowdAround({ position }: SpatialEntity, { entities }: SpatialArea): number | undefined {
  const gaps = entities.map((other) => distance(other.position ?? position!, position!));
  return ascending(gaps.filter(Boolean)).slice(0, CROWD).at(-1);
}

/** At the author's own view, else behind the start, else outside the whole. */
function freeCamera(start: SpatialEntity | undefined, shop: Workshop): Viewer {
  const { folder, area, bounds } = shop;
  const overview = area.entities.find(({ camera, position }) => camera?.overview && position);
  const whole = distance(bounds.min, bounds.max) || 10 / area.metresPerUnit;
  const span = (start && crowdAround(start, area)) ?? whole;
  const [yaw, pitch] = overview ? anglesOf(overview) : start ? [anglesOf(start)[0], 25] : [60, 40];
  const target = (overview ?? start)?.position ?? middleOf(bounds);
  const back = overview ? 0 : span * 0.7;
  const position = add(target, rotate(rotationFromAngles(yaw, pitch), [-back, 0, 0]));
  const tilt = shop.space.placed(ORIGIN, rotationFromAngles(0, 0, -pitch));
  return {
    player: {
      name: 'FreeCamera',
      type: 'Node3D',
      fields: scripted(folder, 'spatial/free_camera', {
        speed: Math.max(5, Math.round((span * area.metresPerUnit) / (start ? 2 : 15))),
      }),
      children: [cameraNode(shop, tilt)],
    },
    start: standing(shop, position, yaw),
  };
}

export function startOf(entities: readonly SpatialEntity[]): SpatialEntity | undefined {
  const starts = entities.filter(({ role, position }) => role === 'start' && position);
  return starts.find(({ emphasis }) => emphasis === 'major') ?? starts[0];
}

export function viewerOf(shop: Workshop): Viewer {
  const start = startOf(shop.area.entities);
  return start && shop.area.colliders.some(isSolid) ? walker(start, shop) : freeCamera(start, shop);
}
