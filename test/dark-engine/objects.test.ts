import { rotate } from '@levelport/core';
import { buildGamesys, buildMission, ROOM } from '../builders/dark-engine/mission.js';
import { fixedText, integers } from '../builders/dark-engine/objects.js';
import { load, search } from '../support/levels.js';

const ARCHETYPES = ['Marker', 'Bob', 'M-Tough', 'M-Tougher', 'OakDoor', 'Base Room'].map(
  (name, index) => ({ id: -1 - index, name }),
);

/** The same names under other ids, as a later version of a gamesys has them. */
const GAMESYS = buildGamesys([
  { id: -50, name: 'Creature', properties: { HitPoints: integers(5), AI_Team: integers(2) } },
  { id: -1, name: 'BOB', archetype: -50, properties: { ModelName: fixedText('bob') } },
  { id: -52, name: 'M-Tough', properties: { HitPoints: integers(10) } },
  { id: -53, name: 'M-Tougher', properties: { HitPoints: integers(20) } },
]);

const at = [1, 2, 3];

async function entitiesOf(objects, files = {}, mission = {}) {
  const { level } = await load({
    'a.mis': buildMission({ archetypes: ARCHETYPES, objects, ...mission }),
    ...files,
  });
  return level.areas[0].entities;
}

test('objects are named by archetype without the gamesys', async () => {
  expect(
    await entitiesOf([
      { id: 1, archetype: -2, name: 'Captain', at },
      { id: 2, archetype: -5, at: [99, 0, 0] },
      { id: 3, archetype: -77, at },
      { id: 4, archetype: -6, at: [0, 0, 0] },
    ]),
  ).toMatchObject([
    { class: 'Bob', name: 'Captain', role: 'prop', position: [2, -1, 3], properties: { cell: 0 } },
    { class: 'OakDoor', role: 'door', properties: { cell: null } },
    { class: 'archetype -77', role: 'marker' },
    expect.not.objectContaining({ position: expect.anything() }),
  ]);
});

test('the gamesys gives roles and properties, matched by name', async () => {
  const bob = { archetype: -2, at };
  const entities = await entitiesOf(
    [
      { id: 1, ...bob },
      { id: 2, ...bob, metaproperties: [-3, -4] },
      { id: 3, ...bob, metaproperties: [-3], properties: { HitPoints: integers(1), Odd: [0] } },
    ],
    { 'DARK.GAM': GAMESYS },
  );
  expect(entities[0]).toMatchObject({
    role: 'actor',
    team: 'hostile',
    properties: { model: 'bob', archetypes: ['Bob', 'Creature'] },
  });
  expect(entities.map(({ properties }) => properties.hitPoints)).toEqual([5, 20, 1]);
  expect(entities[2].properties.undecoded).toEqual(['Odd']);
});

test.each([
  ['south', [0, 0, 0], [0, -1, 0]],
  ['east', [0, 0, 0x4000], [1, 0, 0]],
  ['down', [0, 0x4000, 0x4000], [0, 0, -1]],
])('the start can face %s', async (_, angles, forward) => {
  const [start] = await entitiesOf([
    { id: 1, archetype: -1, at, angles, links: { PlayerFac: -9 } },
  ]);
  expect(start.role).toBe('start');
  expect(rotate(start.rotation, [1, 0, 0])).toEqual(forward.map((value) => expect.closeTo(value)));
});

test('links are typed, kept or made parents, and loops among them do no harm', async () => {
  const [first, second] = await entitiesOf([
    { id: 1, archetype: 2, at, links: { Contains: 2, ControlDe: 2, AIPatrol: 99 } },
    { id: 2, archetype: 1, metaproperties: [1, 2], at, links: { Contains: 1 } },
  ]);
  expect(first.links).toEqual([{ type: 'target', entity: 'object-2', label: 'ControlDevice' }]);
  expect(first.properties.otherLinks).toEqual([{ kind: 'AIPatrol', to: 99 }]);
  expect([first.parent, second.parent]).toEqual([undefined, 'object-1']);
});

test('what is carried, and what is attached to that, is where its holder is', async () => {
  const origin = [0, 0, 0];
  const [holder, arrow, trail, torch, flame] = await entitiesOf([
    { id: 1, at, links: { Contains: 2 } },
    { id: 2, at: origin },
    { id: 3, at: [0, 0, 1], links: { ParticleA: 2 } },
    { id: 4, at },
    { id: 5, at: [1, 2, 4], links: { ParticleA: 4 } },
  ]);
  expect([arrow, trail]).toMatchObject([
    { parent: holder.id, position: holder.position, properties: { storedPosition: origin } },
    { parent: arrow.id, position: holder.position },
  ]);
  expect([flame.parent, flame.position[2] - torch.position[2]]).toEqual([undefined, 1]);
});

test('the tables that lie beside a level are not taken for levels', async () => {
  const { levels } = await search({
    'a.mis': buildMission(),
    'motiondb.bin': GAMESYS,
    'A.DIF': GAMESYS,
  });
  expect(levels.map(({ id }) => id)).toEqual(['a']);
});

test('rooms are boxes, named after their object', async () => {
  const rooms = [{ ...ROOM, object: 1, neighbors: [4, 4] }];
  const [, room] = await entitiesOf([{ id: 1, name: 'Hall', at: [0, 0, 0] }], {}, { rooms });
  expect(room).toMatchObject({
    role: 'region',
    class: 'Hall',
    position: [0, 0, 5],
    halfExtents: [12, 8, 5],
    properties: { neighbors: [4] },
  });
});
