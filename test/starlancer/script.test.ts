import {
  argument,
  byte,
  call,
  command,
  test as compare,
  event,
  GAME,
  game,
  global,
  group,
  jump,
  leave,
  part,
  random,
  setGame,
  setGlobal,
  ship,
  spawn,
  when,
} from '#test/builders/starlancer/code.js';
import { codesOf } from '#test/support/levels.js';
import { linesOf, loadBuilt } from './support.js';

const wait = (seconds) => command('Wait', seconds);
const create = (name) =>
  command('CreateFlightGroup', typeof name === 'string' ? group(name) : name);
const groupsNamed = (...names) => names.map((name) => ({ name }));
const bytesOf = (text) => Buffer.from(text.replaceAll('??', 'EE').replace(/\s/g, ''), 'hex');
const withScript = (bytes) => ({ 6: [bytes.length / 2, bytes] });

async function decompiled(code, plan = {}) {
  const loaded = await loadBuilt({
    globals: [{ name: 'n' }],
    parts: [{ name: 'Main', code }],
    ...plan,
  });
  return { ...loaded, main: loaded.script('Main'), code: linesOf(loaded.script('Main')).join(' ') };
}

test('a script says which ship, group or part its words stand for', async () => {
  const { main } = await decompiled(
    [create('Wing'), command('DestroySubObject', ship(2), 0), spawn('Main')],
    {
      groups: groupsNamed('Wing'),
      ships: [{ name: 'Player' }, { name: 'Rock' }, { name: 'Rock' }],
    },
  );
  expect(main.mentions).toEqual({
    'group("Wing")': { entity: 'group-0' },
    'ship("Rock" #2)': { entity: 'ship-2' },
    'part("Main")': { script: 'part-0' },
  });
});

describe('test vectors from OpenReliant', () => {
  test('the first routine of retail mission 1', async () => {
    const bytes =
      bytesOf(`1C 00  22 01  21 17  27 00  28 00  02  24 00 07  22 15  42 00 04  22 18  21 17
      32 01  43  ?? ??  01 00 00 00  ?? ?? ?? ??  08 00  32 02  43  ?? ?? ??`);
    const { script, text, diagnostics } = await loadBuilt({
      globals: [{}],
      triggers: [{ on: 'PlayerReadyToJump', subject: 'Player', codeAt: 0 }],
      parts: [{ codeAt: 36 / 2 }, ...new Array(24).fill({})],
      sections: withScript(bytes),
    });
    expect(linesOf(script('onTrigger-0')).join(' ')).toBe(
      'call part(1)() InterruptTriggerCode() if (global(0) == 1) { call part(21)() } ' +
        'else { call part(24)() } InterruptTriggerCode() return 1',
    );
    expect(linesOf(script('part-0'))).toEqual(['return 2']);
    expect(await text('disassembly')).toMatch(
      / 11 {2}24 00 07 +if_else L19\n.*\n +16 {2}42 00 04 +jump L21\n/,
    );
    expect(diagnostics).toEqual([]);
  });

  test('the tutorial mission', async () => {
    const { script, text } = await loadBuilt({
      groups: groupsNamed('Enemy'),
      triggers: [
        {
          on: 'Launched',
          subject: 'Player',
          code: [command('SetAI', group(0), byte(105), 1, ship(0))],
        },
        {
          on: 'Destroyed',
          subject: 'Player',
          code: [setGame(GAME.grade, 3), wait(5), setGame(GAME.missionOver, 1)],
        },
      ],
      parts: [{ code: [create('Enemy')] }],
    });
    expect(linesOf(script('onTrigger-0'))).toEqual([
      'SetAI(group("Enemy"), Fight, 1, ship("Player"))',
      'return 1',
    ]);
    expect(linesOf(script('onTrigger-1'))).toEqual([
      'game.missionGrade = Success',
      'Wait(5)',
      'game.missionOver = 1',
      'return 1',
    ]);
    expect(await text('disassembly')).toMatch(
      / 10 {2}21 0B +command SetAI\n.* 64 {2}21 03 +command Create/s,
    );
  });
});

describe('structure', () => {
  test('gives a syntax tree that holds numbers beside names', async () => {
    const { main } = await decompiled([
      when(compare(game(GAME.grade), '==', -1), [setGlobal('n', '+=', 2)], [call('Main')]),
    ]);
    const grade = { type: 'game', index: 14, name: 'missionGrade' };
    expect(main.syntaxTree.body).toEqual([
      {
        type: 'if',
        test: {
          type: 'binary',
          operator: '==',
          left: grade,
          right: { type: 'number', value: -1, name: 'TotalFailure' },
        },
        body: [
          {
            type: 'assign',
            operator: '+=',
            target: { type: 'global', index: 0, name: 'n' },
            value: { type: 'number', value: 2 },
          },
        ],
        otherwise: [
          { type: 'call', part: { type: 'part', index: 0, name: 'Main' }, arguments: [] },
        ],
      },
      { type: 'return', value: { type: 'number', value: 1 } },
    ]);
    expect(main.links).toEqual([{ type: 'script', script: 'part-0', label: 'call' }]);
  });

  test.each([
    [
      'an empty else at the end of an if',
      [when(1, [when(2, [wait(3)], [])])],
      'if (1) { if (2) { Wait(3) } else {} }',
    ],
    [
      'an if at the end of the first half',
      [when(1, [when(2, [wait(3)])], [wait(4)])],
      'if (1) { if (2) { Wait(3) } } else { Wait(4) }',
    ],
    ['a first half that returns', [when(1, [leave(0)], [wait(2)])], 'if (1) { return 0 } Wait(2)'],
    [
      'arms without a default',
      [
        random([
          [30, [wait(1)]],
          [100, [wait(2)]],
        ]),
      ],
      'random { 30%: { Wait(1) } 70%: { Wait(2) } }',
    ],
    [
      'an arm that takes the default',
      [random([[10], [50, [wait(1)]]], [wait(2)])],
      'random { 10%: as otherwise 40%: { Wait(1) } otherwise: { Wait(2) } }',
    ],
    [
      'an arm that returns',
      [
        random(
          [
            [5, [leave(0)]],
            [9, [wait(1)]],
          ],
          [wait(2)],
        ),
      ],
      'random { 5%: { return 0 } 4%: { Wait(1) } otherwise: { Wait(2) } }',
    ],
    [
      'a choice at the end of an if',
      [when(1, [random([[5, [wait(1)]]], [wait(2)])], [wait(3)])],
      'if (1) { random { 5%: { Wait(1) } otherwise: { Wait(2) } } } else { Wait(3) }',
    ],
  ])('reads %s', async (_, statements, expected) => {
    expect((await decompiled(statements)).code).toBe(`${expected} return 1`);
  });

  test('tells apart records of one name, and quotes names', async () => {
    const ships = [{ name: 'say "hi"' }, { name: 'Rock' }, { name: 'Rock' }];
    const { code } = await decompiled([command('SetPlayerTarget', ship(0), ship(2))], { ships });
    expect(code).toContain('(ship("say \\"hi\\""), ship("Rock" #2))');
  });

  test("names an event's values by its trigger, unless the block's triggers differ", async () => {
    const triggers = [{ on: 'Destroyed', subject: 'Player', code: [wait(event(0))] }];
    const sharing = [...triggers, { on: 'ShotAt', subject: 'Player', codeAt: 0 }];
    expect(linesOf((await loadBuilt({ triggers })).script('onTrigger-0'))[0]).toBe(
      'Wait(event.killer)',
    );
    const { level, entity } = await loadBuilt({ triggers: sharing });
    expect(level.scripts.map(({ text }) => text)).toEqual([
      expect.stringMatching(/^on Destroyed.*\non ShotAt.*\n {2}Wait\(event\[0\]\)/),
    ]);
    expect(entity('trigger-1').links).toEqual([{ type: 'script', script: 'onTrigger-0' }]);
  });
});

describe('a routine that cannot be structured', () => {
  const nest = (depth) => (depth === 0 ? wait(1) : when(1, [nest(depth - 1)]));
  test.each([
    ['an unknown opcode', [wait(1), [0x99]], /0x99 is unknown/],
    [
      'overlapping blocks',
      [[...byte(1), 0x23, 0, 11], [...byte(1), 0x23, 0, 10], wait(1), wait(2)],
      /overlap/,
    ],
    ['a jump out of the block', [jump(5000)], /out of the block/],
    ['a jump into an instruction', [[...byte(1), 0x23, 0, 3], wait(1)], /into an instruction/],
    ['a missing operand', [[0x1b], wait(1)], /operand is missing/],
    ['a store without a target', [[...byte(1), ...byte(2), 0x16]], /no target/],
    ['a random choice that loops', [[0x51, 0, 0, 0]], /backward/],
    ['nesting without end', [nest(200)], /nested beyond/],
    [
      'an expression that doubles itself',
      [[...byte(1), ...new Array(90).fill([0x2f, 5, 0x1b]).flat()]],
      /percentage/,
    ],
  ])('with %s becomes a listing', async (_, code, reason) => {
    const { script, diagnostics } = await loadBuilt({
      parts: [
        { name: 'Odd', code },
        { name: 'Fine', code: [wait(1)] },
      ],
    });
    expect(script('Odd')).toMatchObject({
      language: 'starlancer-listing',
      properties: { notStructured: expect.stringMatching(reason) },
    });
    expect(script('Odd').text).toMatch(/^ +2 {2}[0-9A-F]{2} /m);
    expect(script('Odd').syntaxTree).toBeUndefined();
    expect(linesOf(script('Fine'))).toEqual(['Wait(1)', 'return 1']);
    expect(diagnostics[0]).toMatchObject({
      code: 'not-decompiled',
      place: { structure: 'section 6 (script)' },
    });
  });

  test('still counts in the call graph', async () => {
    const { level } = await loadBuilt({
      groups: groupsNamed('A'),
      parts: [{ atStart: true, code: [create('A'), [0x99]] }],
    });
    expect(level.properties.openingScene).toEqual(['group-0']);
  });
});

describe('the call graph', () => {
  test('tells the opening scene from later waves, and what brings each', async () => {
    const { level, entity } = await loadBuilt({
      groups: groupsNamed('Third', 'First', 'Second', 'Timed', 'Unused', 'Opening'),
      triggers: [
        { on: 'Destroyed', subject: 'First', code: [call('Bring', group('Second'))] },
        {
          on: 'PlayerReadyToJump',
          subject: 'Player',
          code: [
            call('Bring', group('First')),
            command('InterruptTriggerCode'),
            spawn('Bring', group('Third')),
          ],
        },
      ],
      parts: [
        { name: 'Bring', arguments: 1, code: [create(argument(0))] },
        {
          name: 'Start',
          atStart: true,
          code: [call('Bring', group('Opening')), command('CreateTimer', 1, part('Later'), 30, 1)],
        },
        { name: 'Later', code: [create('Timed'), call('Later')] },
        { name: 'Forgotten', code: [create('Unused')] },
      ],
    });
    expect(level.properties.openingScene).toEqual(['group-5']);
    expect(level.properties.waves.map(({ name, causes }) => [name, ...causes])).toEqual([
      ['Timed', { by: 'start', via: ['part-1', 'part-2'], afterSeconds: 30 }],
      ['First', { by: 'trigger-1', via: ['onTrigger-1', 'part-0'] }],
      ['Second', { by: 'trigger-0', via: ['onTrigger-0', 'part-0'] }],
      ['Third', { by: 'trigger-1', via: ['onTrigger-1', 'part-0'], firing: 2 }],
      ['Unused'],
    ]);
    expect(['Opening', 'Timed', 'Unused'].map((name) => entity(name).properties.appears)).toEqual([
      'at the start',
      'later',
      'never',
    ]);
    expect(entity('trigger-0').links).toContainEqual({
      type: 'target',
      entity: 'group-2',
      label: 'brings',
    });
  });

  test('finds what sets each objective, sync point and grade', async () => {
    const { level } = await loadBuilt({
      globals: [{ name: 'score' }],
      triggers: [
        { on: 'Destroyed', subject: 'Player', code: [command('SetObjective', 2, 0), call('End')] },
      ],
      parts: [
        {
          name: 'End',
          code: [
            command('MultiplayerScriptSync', 7),
            when(1, [setGame(GAME.grade, 4)], [setGame(GAME.grade, global('score'))]),
          ],
        },
      ],
    });
    const causes = [{ by: 'trigger-0', via: ['onTrigger-0', 'part-0'] }];
    expect(level.properties).toMatchObject({
      objectives: [{ objective: 2, state: 'inactive', routine: 'onTrigger-0' }],
      syncPoints: [{ syncPoint: 7, routine: 'part-0', causes }],
      outcomes: [
        { grade: 'SuccessWithBonus', routine: 'part-0', causes },
        { grade: 'global("score")' },
      ],
    });
  });

  test('gives up on calls that multiply without end', async () => {
    const fanOut = (index) =>
      Array.from({ length: 30 }, (_, value) =>
        call(index + 1, argument(1), argument(2), argument(3), value),
      );
    const parts = Array.from({ length: 12 }, (_, index) => ({
      atStart: index === 0,
      arguments: 4,
      code: index < 11 ? fanOut(index) : [],
    }));
    const { diagnostics, level } = await loadBuilt({ parts });
    expect(codesOf(diagnostics)).toEqual(['limit-exceeded']);
    expect(level.scripts).toHaveLength(12);
  });
});
