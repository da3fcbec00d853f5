import {
  byte,
  call,
  command,
  curve,
  event,
  file,
  GAME,
  game,
  global,
  group,
  nothing,
  ORDERS,
  part,
  percent,
  random,
  setGame,
  setGlobal,
  ship,
  spawn,
  squad,
  test,
  when,
} from './code.js';
import { ANY_PLAYER, KINDS } from './mission.js';

const TYPES = {
  coyote: 4,
  carrier: 12,
  freighter: 33,
  sabre: 43,
  bomber: 45,
  basilisk: 49,
  cruiser: 55,
  corvette: 60,
  planet: 98,
  mine: 111,
  asteroid: 121,
  station: 128,
  fort: 199,
};

/** Where each site is, in kilometres to the east and north. */
const HOME = [-5200, -2600];
const AMBUSH = [900, 1800];
const DEPOT = [6100, -900];

const place = (site, east, north, up = 0) =>
  [site[0] + east, -up, site[1] + north].map((km) => Math.round(km * 1000));

/** A wedge behind its leader. */
function wing(groupName, kind, count, site, east, north, yaw, spacing = 4.5) {
  const [sine, cosine] = [Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)];
  return Array.from({ length: count }, (_, index) => {
    const rank = Math.ceil(index / 2) * spacing;
    const aside = index % 2 ? -rank : rank;
    const at = place(
      site,
      east + aside * cosine - rank * sine,
      north - aside * sine - rank * cosine,
    );
    return { name: `${groupName} ${index + 1}`, kind, group: groupName, at, yaw };
  });
}

const route = (groupName, site, stops) =>
  stops.map(([east, north]) => ({
    name: 'Patrol point',
    kind: KINDS.waypoint,
    group: groupName,
    at: place(site, east, north),
  }));

/** Scattered along an arc, by a sequence that never clumps. */
function belt(groupName, kind, count, site, { radius, width, from, to }) {
  return Array.from({ length: count }, (_, index) => {
    const angle = ((from + ((to - from) * index) / count) * Math.PI) / 180;
    const reach = radius + width * (((index * 0.618034) % 1) - 0.5);
    const at = place(site, reach * Math.sin(angle), reach * Math.cos(angle));
    return { name: kind === TYPES.mine ? 'Mine' : 'Asteroid', kind, group: groupName, at };
  });
}

const one = (name, kind, groupName, site, east, north, yaw = 0) => ({
  name,
  kind,
  group: groupName,
  at: place(site, east, north),
  yaw,
});

const ships = [
  ...wing('Lancer', TYPES.coyote, 5, HOME, 14, 9, 55, 3).map((fighter, gate) => ({
    ...fighter,
    launchFrom: TYPES.carrier,
    gate,
  })),
  one('Meridian', TYPES.carrier, 'Fleet', HOME, -6, -5, 55),
  one('Fort Halden', TYPES.fort, 'Fleet', HOME, -22, 12, 100),
  ...route('Fleet patrol', HOME, [
    [-16, -12],
    [8, -16],
    [26, -4],
    [28, 18],
  ]),
  one('Convoy rendezvous', KINDS.navPoint, 'Nav points', AMBUSH, 0, 0),
  one('Raider depot', KINDS.navPoint, 'Nav points', DEPOT, 0, 0),
  one('Sun', KINDS.sun, 'Sky', [0, 0], -30000, 21000),
  one('Saturn', TYPES.planet, 'Sky', [0, 0], 2500, -3300),

  one('Alder', TYPES.freighter, 'Convoy', AMBUSH, -34, -8, 70),
  one('Birch', TYPES.freighter, 'Convoy', AMBUSH, -56, -17, 70),
  one('Cedar', TYPES.freighter, 'Convoy', AMBUSH, -78, -27, 70),
  ...route('Convoy lane', AMBUSH, [
    [-22, -5],
    [22, -14],
    [62, -10],
    [104, -34],
  ]),
  ...wing('Vultures', TYPES.sabre, 5, AMBUSH, -20, 38, 205),
  ...wing('Jackals', TYPES.basilisk, 3, AMBUSH, 14, -46, 315),
  ...wing('Hammers', TYPES.bomber, 1, AMBUSH, 40, 18, 250).map((bomber) => ({
    ...bomber,
    name: 'Hammer',
  })),
  one('Volkhov', TYPES.cruiser, 'Raider flagship', AMBUSH, 72, 40, 235),
  ...route('Flagship patrol', AMBUSH, [
    [88, 52],
    [104, 24],
    [80, 6],
    [52, 30],
    [30, 54],
  ]),
  ...belt('Rocks', TYPES.asteroid, 46, AMBUSH, { radius: 74, width: 26, from: -85, to: -8 }),
  one('Camera start', KINDS.curvePoint, undefined, AMBUSH, -96, -46),
  one('Camera turn', KINDS.curvePoint, undefined, AMBUSH, -40, -36),
  one('Camera end', KINDS.curvePoint, undefined, AMBUSH, -8, 20),
  { ...one('Camera cue', KINDS.point, undefined, AMBUSH, -40, -36), cue: [1, 0] },

  one('Listening post', TYPES.station, 'Depot', DEPOT, 12, 20, 180),
  one('Picket', TYPES.corvette, 'Depot', DEPOT, 40, -12, 290),
  ...wing('Wardens', TYPES.sabre, 4, DEPOT, -26, -18, 260),
  ...route('Picket patrol', DEPOT, [
    [44, -24],
    [10, -42],
    [-38, -34],
    [-50, 4],
  ]),
  ...belt('Minefield', TYPES.mine, 18, DEPOT, { radius: 42, width: 9, from: -55, to: 80 }),
];

const create = (...names) => names.map((name) => command('CreateFlightGroup', group(name)));
const order = (who, name, target = nothing) => command('SetAI', who, byte(ORDERS[name]), 1, target);
const say = (who, speech) => [
  command('CommsFromShip', ship(who), byte(0), file(speech)),
  command('WaitForMovie'),
];
const jumpTo = (target) => [
  order(group('Lancer'), 'JumpOut', ship(target)),
  command('WaitForJumpOrLaunch', group('Lancer')),
];

/** An invented escort mission in three sites. */
export const CONVOY = {
  name: 'The Long Way to Tethys',
  ships,
  groups: [...new Set(ships.flatMap((placed) => placed.group ?? []))].map((name) => ({
    name,
    ...(name === 'Lancer' && { wing: 0 }),
  })),
  squads: [
    { name: 'Worth attacking', members: ['Convoy', 'Lancer'] },
    {
      name: 'Volkhov turrets',
      members: [
        ['Volkhov', 1],
        ['Volkhov', 2],
      ],
    },
  ],
  formations: [
    {
      name: 'Wedge',
      points: [
        [0, 0, 0],
        [-400, 0, -300],
        [400, 0, -300],
      ],
    },
  ],
  curves: [
    {
      start: 'Camera start',
      end: 'Camera turn',
      leaving: [7000, 0, -2000],
      arriving: [-5000, 0, -3000],
    },
    {
      start: 'Camera turn',
      end: 'Camera end',
      leaving: [8000, 0, 5000],
      arriving: [-6000, 0, -3000],
    },
  ],
  globals: [{ name: 'freighters lost' }],
  triggers: [
    {
      on: 'PlayerReadyToJump',
      subject: 'Lancer 1',
      repeat: 1,
      code: [
        call('Meet the convoy'),
        command('InterruptTriggerCode'),
        call('Raid the depot'),
        command('InterruptTriggerCode'),
        call('Go home'),
      ],
    },
    { on: 'Launched', subject: 'Lancer', code: [setGame(GAME.jumpReady, 1)] },
    { on: 'CameraReached', subject: 'Camera cue', code: say('Alder', 'alder_hello.ut') },
    {
      on: 'Destroyed',
      subject: 'Convoy',
      repeat: 1,
      code: [setGlobal('freighters lost', '+=', 1)],
    },
    {
      on: 'Destroyed',
      subject: 'Vultures',
      code: [
        ...create('Raider flagship', 'Flagship patrol', 'Hammers'),
        command('SetPatrolRoute', ship('Volkhov'), group('Flagship patrol')),
        command('SetObjective', 1, 2),
      ],
    },
    {
      on: 'ShotAt',
      subject: 'Volkhov',
      repeat: 2,
      firings: 3,
      operands: [ANY_PLAYER],
      code: [
        when(test(event(2), '>', percent(60)), [
          order(ship('Volkhov'), 'RunAway', ship('Lancer 1')),
          setGame(GAME.jumpReady, 1),
        ]),
      ],
    },
    {
      on: 'Proximity',
      subject: 'Listening post',
      operands: [ANY_PLAYER, 12],
      code: [...create('Wardens'), order(group('Wardens'), 'Fight', ship('Lancer 1'))],
    },
    { on: 'Destroyed', subject: 'Listening post', code: [setGame(GAME.jumpReady, 1)] },
  ],
  parts: [
    {
      name: 'Launch',
      atStart: true,
      code: [
        ...create('Fleet', 'Fleet patrol', 'Lancer', 'Nav points', 'Sky'),
        when(test(game(GAME.players), '>', 1), [command('MultiplayerScriptSync', 1)]),
        command('StartLaunch', group('Lancer')),
      ],
    },
    {
      name: 'Meet the convoy',
      code: [
        ...create('Convoy', 'Convoy lane', 'Rocks'),
        ...jumpTo('Convoy rendezvous'),
        command('SetPatrolRoute', group('Convoy'), group('Convoy lane')),
        command('StartDirectorCam', curve(0), ship('Birch'), 9, nothing, group('Lancer')),
        command('SetObjective', 0, 2),
        spawn('Vultures attack'),
        command('CreateTimer', 1, part('Jackals attack'), 45, 1),
      ],
    },
    {
      name: 'Vultures attack',
      code: [
        ...create('Vultures'),
        order(group('Vultures'), 'FindNewTarget', squad('Worth attacking')),
      ],
    },
    {
      name: 'Jackals attack',
      code: [
        ...create('Jackals'),
        random(
          [[70, [order(group('Jackals'), 'Fight', ship('Cedar'))]]],
          [order(group('Jackals'), 'Fight', ship('Lancer 1'))],
        ),
      ],
    },
    {
      name: 'Raid the depot',
      code: [
        ...create('Depot', 'Picket patrol', 'Minefield'),
        ...jumpTo('Raider depot'),
        command('SetObjective', 2, 2),
      ],
    },
    {
      name: 'Go home',
      code: [
        when(
          test(global('freighters lost'), '==', 0),
          [setGame(GAME.grade, 4)],
          [
            when(
              test(global('freighters lost'), '<', 3),
              [setGame(GAME.grade, 3)],
              [setGame(GAME.grade, -1)],
            ),
          ],
        ),
        ...jumpTo('Meridian'),
        setGame(GAME.landingCleared, 1),
      ],
    },
  ],
};
