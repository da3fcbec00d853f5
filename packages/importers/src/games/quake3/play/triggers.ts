// What acts on the player, and what passes a signal on.
import { add, middleOf, type SpatialEntity, scale, subtract, type Vec3 } from '@levelport/core';
import {
  anglesOf,
  directionOf,
  firesTargets,
  forwardOf,
  hasFlag,
  kindOf,
  numberOf,
  originOf,
  sane,
  saneVector,
} from './keys.js';
import type { World } from './world.js';

type Effects = Pick<SpatialEntity, 'touch' | 'launch' | 'arrival' | 'relay'>;
type Rule = (entity: SpatialEntity, world: World) => Effects | undefined;

/** A teleporter puts the player's origin 1 above its target. The feet are 24 below that. */
const TARGET_TO_FEET: Vec3 = [0, 0, 1 - 24];
const EXIT_SPEED = 400;

/** The velocity whose arc has its top at the target. Of several, the game picks one at random. */
function arc(entity: SpatialEntity, from: Vec3, world: World): Effects | undefined {
  const [target] = world.targetsOf(entity);
  if (!target) return undefined;
  const [x, y, z] = subtract(originOf(target), from);
  if (z <= 0) return undefined;
  const seconds = Math.sqrt((2 * z) / world.gravity);
  return { launch: saneVector([x / seconds, y / seconds, world.gravity * seconds]) };
}

const pad: Rule = (entity, world) => {
  const box = world.boxOf(entity);
  return box && arc(entity, add(originOf(entity), middleOf(box)), world);
};

const push: Rule = (entity, world) =>
  entity.properties.target
    ? arc(entity, originOf(entity), world)
    : { launch: saneVector(scale(directionOf(entity), numberOf(entity, 'speed') || 1000)) };

const teleport: Rule = (entity, world) => {
  const [target] = world.targetsOf(entity);
  if (!target) return undefined;
  return {
    arrival: {
      position: saneVector(add(originOf(target), TARGET_TO_FEET)),
      velocity: saneVector(scale(forwardOf(target), EXIT_SPEED)),
      yawDegrees: anglesOf(target)[1],
    },
  };
};

const hurt: Rule = (entity) => ({
  touch: {
    damage: Math.trunc(numberOf(entity, 'dmg')) || 5,
    repeatSeconds: hasFlag(entity, 16) ? 1 : 0.1,
    ...(hasFlag(entity, 1) && { startsOff: true }),
  },
});

const kill: Rule = () => ({ touch: { kills: true } });

/** What these do to the player who fires them. */
const DEEDS = new Map<string, Rule>([
  ['target_push', push],
  ['target_teleporter', teleport],
  ['target_kill', kill],
]);

/** It takes on the deeds of its targets, so that a teleporter made of two entities is still one. */
const multiple: Rule = (entity, world) => {
  const deeds = world.targetsOf(entity).map((target) => DEEDS.get(kindOf(target))?.(target, world));
  const effects: Effects = {};
  for (const deed of deeds) Object.assign(effects, deed);
  const wait = numberOf(entity, 'wait', 0.5);
  return {
    ...effects,
    touch: {
      ...effects.touch,
      ...(firesTargets(entity) && { fires: true }),
      ...(wait > 0 && { repeatSeconds: wait }),
    },
    ...(entity.properties.targetname && { relay: { startedBy: 'link' } }),
  };
};

const delay: Rule = (entity) => {
  const seconds = numberOf(entity, 'delay', numberOf(entity, 'wait')) || 1;
  return { relay: { startedBy: 'link', delaySeconds: Math.max(0, seconds) } };
};

const timer: Rule = (entity) => ({
  relay: {
    startedBy: hasFlag(entity, 1) ? 'always' : 'link',
    // The server thinks 20 times a second.
    repeatSeconds: sane(Math.max(0.05, numberOf(entity, 'wait', 1))),
  },
});

const RULES = new Map<string, Rule>([
  ...DEEDS,
  ['trigger_push', pad],
  // With the flag, it is for spectators.
  ['trigger_teleport', (entity, world) => (hasFlag(entity, 1) ? {} : teleport(entity, world))],
  ['trigger_hurt', hurt],
  ['trigger_multiple', multiple],
  ['trigger_always', () => ({ relay: { startedBy: 'always', delaySeconds: 0.3 } })],
  [
    'target_relay',
    (entity) => ({ relay: { startedBy: 'link', ...(hasFlag(entity, 4) && { picksOne: true }) } }),
  ],
  ['target_delay', delay],
  ['func_timer', timer],
]);

export function armTriggers(world: World): void {
  for (const entity of world.entities) {
    Object.assign(entity, RULES.get(kindOf(entity))?.(entity, world));
  }
}
