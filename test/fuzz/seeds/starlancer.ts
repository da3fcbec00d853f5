import { buildBigf, packRefPack } from '#test/builders/starlancer/archive.js';
import {
  argument,
  byte,
  call,
  command,
  event,
  group,
  part,
  percent,
  random,
  setGlobal,
  test,
  when,
} from '#test/builders/starlancer/code.js';
import { CONVOY } from '#test/builders/starlancer/convoy.js';
import { buildMission } from '#test/builders/starlancer/mission.js';

const RARE_OPCODES = [
  0x41, 0, 0x4b, 0, 2, 1, 0x2f, 10, 0x3b, 0x37, 0x53, 0x47, 0, 1, 0x4f, 0, 0x4a, 0,
];

/** Mostly bytecode, so that mutations land in it. */
const SCRIPTED = {
  ships: [{ name: 'Player', group: 0, formationPoint: 0 }],
  groups: [{ name: 'Wing' }],
  squads: [{ name: 'All', members: ['All', 'Wing'] }],
  formations: [{ points: [[1, 2, 3]] }],
  globals: [{ name: 'n' }],
  triggers: [{ on: 'ShotAt', subject: 'All', operands: [0], code: [call('Work', group(0))] }],
  parts: [
    {
      name: 'Work',
      atStart: true,
      arguments: 1,
      code: Array.from({ length: 12 }, () => [
        when(
          test(event(2), '>', percent(5)),
          [command('CreateFlightGroup', argument(0))],
          [RARE_OPCODES],
        ),
        random(
          [[20, [when(byte(1), [setGlobal('n', '+=', 1)])]], [50]],
          [command('CreateTimer', 1, part('Work'), 2, 1)],
        ),
      ]).flat(),
    },
  ],
};

export default async () => ({
  convoy: { 'mission1.dte': buildMission(CONVOY) },
  scripted: { 'scripted.dte': buildMission(SCRIPTED) },
  packed: { 'packed.dte': packRefPack(buildMission(SCRIPTED), 0x91) },
  'game folder': {
    'resource.hog': buildBigf(
      [
        ['mission2.dte', packRefPack(buildMission({ ships: [{}] }))],
        ['mission3.dte', buildMission({ ships: [{}] })],
      ],
      { fillerEntries: 1 },
    ),
    'missions/mission2.dte': buildMission({ name: 'Loose', ships: [{}] }),
  },
  'archive without missions': {
    'cars.viv': buildBigf([['a.dat', packRefPack(buildMission({ ships: [{}] }))]]),
  },
});
