import type { Node } from '@gltf-transform/core';
import {
  clamp,
  isExactlySame,
  legsOf,
  type Motion,
  type MoverPose,
  moverPose,
  poseBetween,
  roundSeconds,
  type SpatialEntity,
  type Travel,
} from '@levelport/core';
import { finite } from '../../engines/y-up.js';
import { placeEntity } from './entities.js';
import { clipName } from './names.js';
import type { Workshop } from './workshop.js';

type Key = [seconds: number, pose: MoverPose];

/** Keys are joined by straight lines, which stray from an arc by a thousandth at this step. */
const DEGREES_PER_KEY = 5;
const MOST_KEYS_PER_LEG = 720;
const KEYS_PER_SWING = 48;
const KEYS_PER_SPIN = 4;
/** glTF's times must rise, so this is how long a jump takes. */
const LEAST_STEP_SECONDS = 0.001;

const sharesOf = (steps: number) => Array.from({ length: steps + 1 }, (_, step) => step / steps);

/** A door or a button, which goes to its other stop and comes back the same way. */
const goesAndReturns = (motion: Motion) =>
  motion.kind === 'travel' &&
  motion.stops.length === 2 &&
  motion.stops[0]!.waitSeconds === undefined &&
  !motion.startedBy.includes('always');

function travelKeys(travel: Travel): Key[] {
  const legs = legsOf(travel).slice(0, goesAndReturns(travel) ? 1 : undefined);
  const keys = legs.flatMap(({ from, to, leavesSeconds }) => {
    const degrees = Math.abs((to.turnDegrees ?? 0) - (from.turnDegrees ?? 0));
    const wanted = from.travelSeconds > 0 ? Math.ceil(degrees / DEGREES_PER_KEY) : 1;
    const steps = clamp(wanted, 1, MOST_KEYS_PER_LEG);
    return sharesOf(steps).map(
      (share): Key => [
        leavesSeconds + share * from.travelSeconds,
        poseBetween(travel, from, to, share),
      ],
    );
  });
  return goesAndReturns(travel) ? keys : [...keys, [roundSeconds(travel), moverPose(travel)]];
}

function keysOf(motion: Motion): Key[] {
  if (motion.kind === 'travel') return travelKeys(motion);
  const round = roundSeconds(motion);
  return sharesOf(motion.kind === 'spin' ? KEYS_PER_SPIN : KEYS_PER_SWING).map((share) => [
    share * round,
    moverPose(motion, share * round),
  ]);
}

/** Times that rise even as `f32`. Keys that say the same at the same time are one. */
function inOrder(keys: readonly Key[]): Key[] {
  let last = -Infinity;
  return keys
    .filter((key, index) => !isExactlySame(key, keys[index - 1]))
    .map(([seconds, pose]) => {
      last = Math.max(finite(seconds), last + Math.max(LEAST_STEP_SECONDS, last * 1e-6));
      return [last, pose];
    });
}

/** Gives a mover's node a clip of its motion, and names that clip in the node's `extras`. */
export function animate(
  node: Node,
  entity: SpatialEntity,
  { document, primitives }: Workshop,
): void {
  const { motion } = entity;
  if (!motion) return;
  const keys = inOrder(keysOf(motion));
  const places = keys.map(([, pose]) => placeEntity(entity, primitives.metresPerUnit, pose));
  const repeats = motion.kind !== 'travel' || motion.startedBy.includes('always');
  const clip = document.createAnimation(clipName(node.getName(), repeats));
  const times = primitives.accessor('SCALAR', new Float32Array(keys.map(([seconds]) => seconds)));
  for (const path of ['translation', 'rotation'] as const) {
    const values = places.map((place) => place[path]);
    const isStill = values.every((value) => `${value}` === `${values[0]}`);
    // A clip must have a channel, even where nothing moves.
    if (isStill && path === 'rotation') continue;
    const type = path === 'rotation' ? 'VEC4' : 'VEC3';
    const output = primitives.accessor(type, Float32Array.from(values.flat()));
    const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
    clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
  }
  node.setExtras({ ...node.getExtras(), animation: clip.getName() });
  if (motion.kind !== 'travel') return;
  const arrivals = legsOf(motion).map(({ arrivesSeconds }) => arrivesSeconds);
  clip.setExtras({ stopSeconds: [0, ...arrivals.slice(0, -1)] });
}
