// What an entity does in play, as sentences.
import {
  counted,
  type Entity,
  type LinkType,
  type Lock,
  type Motion,
  magnitude,
  type Patrol,
  type Relay,
  roundTo,
  type Starter,
  type Stop,
  subtract,
  type Touch,
  type Travel,
} from '@levelport/core';

type Sentences = (string | false | undefined)[];

const STARTS: Record<Starter, string> = {
  always: 'by itself',
  approach: 'when the player comes near',
  touch: 'when the player touches it',
  use: 'when the player uses it',
  link: 'when something that links to it fires',
};

const number = (value: number) => `${roundTo(value, 2)}`;
const seconds = (value: number) => `${number(value)} s`;
const point = (values: readonly number[]) => `(${values.map(number).join(', ')})`;

function legWords(from: Stop, to: Stop): string {
  const way = subtract(to.offset, from.offset);
  const degrees = Math.abs((to.turnDegrees ?? 0) - (from.turnDegrees ?? 0));
  const isUpright = way[0] === 0 && way[1] === 0;
  const verb = isUpright ? (way[2] > 0 ? 'rises' : 'sinks') : 'slides';
  const deeds = [
    degrees > 0 && `turns ${number(degrees)}°`,
    magnitude(way) > 0 && `${verb} ${number(magnitude(way))} units`,
  ];
  return `${deeds.filter(Boolean).join(' and ') || 'goes nowhere'} in ${seconds(from.travelSeconds)}`;
}

function travelWords({ stops, startedBy }: Travel): Sentences {
  const [first, second] = stops as [Stop, Stop];
  const underway = stops.reduce((sum, { travelSeconds }) => sum + travelSeconds, 0);
  const then =
    second.waitSeconds === undefined
      ? 'stays there until it is started again'
      : `comes back after ${seconds(second.waitSeconds)}`;
  return [
    stops.length === 2
      ? `It ${legWords(first, second)}, and ${then}.`
      : `It goes round ${stops.length} stops, and is ${seconds(underway)} on the way.`,
    startedBy.length > 0
      ? `It starts ${startedBy.map((starter) => STARTS[starter]).join(', or ')}.`
      : 'Nothing in the level starts it.',
    stops.some(({ fires }) => fires) && 'On arriving, it fires its targets.',
  ];
}

function motionWords(motion: Motion | Patrol): Sentences {
  if (motion.kind === 'travel') return travelWords(motion);
  if (motion.kind === 'spin')
    return [`It turns by ${number(Math.abs(motion.degreesPerSecond))}° a second.`];
  if (motion.kind === 'patrol')
    return [`It patrols at ${number(Math.hypot(...motion.velocity))} pixels a second.`];
  const { offset, turn, periodSeconds } = motion;
  const every = `each way, once in ${seconds(periodSeconds)}.`;
  return [
    offset && `It bobs ${number(magnitude(offset))} units ${every}`,
    turn && `It swings ${number(Math.abs(turn.degrees))}° ${every}`,
  ];
}

function touchWords(touch: Touch): Sentences {
  const { heals, damage, repeatSeconds, respawnSeconds } = touch;
  const again = repeatSeconds === undefined ? '' : `, every ${seconds(repeatSeconds)}`;
  const cause = touch.byUse ? 'Using it' : 'A touch';
  return [
    touch.startsOff && 'It is off until something that links to it fires.',
    touch.pickedUp && 'The player picks it up.',
    heals !== undefined && `It gives ${number(heals)} health.`,
    damage !== undefined && `${cause} takes ${number(damage)} health${again}.`,
    touch.kills && `${cause} kills.`,
    touch.fires && `${cause} fires its targets${again}.`,
    touch.endsLevel && `${cause} ends the level.`,
    touch.vanishes && 'Then it is gone.',
    respawnSeconds !== undefined && `It is back after ${seconds(respawnSeconds)}.`,
  ];
}

function lockWords({ keys, needs, hides }: Lock): string {
  if (keys.length === 0) return 'It is locked, and no key of this level fits.';
  const wanted =
    keys.length === 1
      ? 'its key'
      : `${needs === 'all' ? 'all' : 'one'} of its ${counted(keys.length, 'key')}`;
  return `It is ${hides ? 'hidden' : 'locked'} until the player holds ${wanted}.`;
}

function relayWords({ startedBy, delaySeconds, repeatSeconds, picksOne }: Relay): string {
  const when = startedBy === 'always' ? 'When play begins' : 'When a link fires it';
  const delay = delaySeconds ? ` after ${seconds(delaySeconds)}` : '';
  const again = repeatSeconds ? `, and again every ${seconds(repeatSeconds)}` : '';
  return `${when}, it fires ${picksOne ? 'one of ' : ''}its targets${delay}${again}.`;
}

export function rulesOf(entity: Entity): string[] {
  const { motion, touch, lock, arrival } = entity;
  const launch = 'launch' in entity && entity.launch;
  return [
    ...(motion ? motionWords(motion) : []),
    lock && lockWords(lock),
    'relay' in entity && entity.relay && relayWords(entity.relay),
    ...(touch ? touchWords(touch) : []),
    launch && `It throws the player at ${point(launch)} units a second.`,
    arrival &&
      `It puts the player at ${point(arrival.position)}${arrival.area ? ` in area ${arrival.area}` : ''}.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** What players call such a thing, whatever its game's class for it. */
export function kindsOf(entity: Entity): string[] {
  const { motion, touch, lock, arrival, links, role } = entity;
  const has = (type: LinkType) => links.some((link) => link.type === type);
  const rises = motion?.kind === 'travel' && motion.stops.some(({ offset }) => offset[2] !== 0);
  return [
    'launch' in entity && entity.launch && 'jump pad',
    (has('teleport') || (arrival && role !== 'exit' && role !== 'door')) && 'teleporter',
    rises && role === 'mover' && !touch && 'lift or elevator',
    touch?.pickedUp && 'pickup',
    lock && 'locked',
  ].filter((kind) => typeof kind === 'string');
}
