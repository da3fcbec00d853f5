import { buildSample } from '../builders/dark-engine/sample.js';
import { Plan } from '../quake3/edits.js';
import { load } from '../support/levels.js';

let exported: Plan;
beforeAll(async () => {
  exported = await Plan.of(buildSample());
});

/** The entities by id, after an edit that is given the objects by their entities' ids. */
async function edited(edit) {
  const plan = exported.fresh();
  const objectOf = (id) =>
    plan.objects.find(({ properties }) =>
      properties.some(({ name, value }) => name === 'entityId' && value === id),
    );
  edit(objectOf, plan);
  const { entities } = (await load(plan.files)).level.areas[0];
  return Object.fromEntries(entities.map((entity) => [entity.id, entity]));
}

const PIXELS_PER_FOOT = 16;
const [DOOR, GUARD, PURSE, LIFT, TOP] = [3, 8, 9, 16, 18].map((number) => `object-${number}`);

test('what is put into a wall stays on its storey, though there is a floor above', async () => {
  const entities = await edited((objectOf, plan) => {
    const door = objectOf(DOOR);
    door.x += 4 * PIXELS_PER_FOOT;
    const torch = { id: plan.map.nextobjectid++, type: 'Torch', point: true, x: door.x, y: door.y };
    plan.layer(0).objects.push(torch);
  });
  expect(entities[DOOR].position).toEqual([34, 23, 4]);
  expect(
    Object.values(entities).find((entity) => entity.class === 'Torch').position[2],
  ).toBeLessThan(4);
});

test('what is moved off a gallery goes down to the floor below', async () => {
  const entities = await edited((objectOf) => {
    objectOf('object-14').x += 10 * PIXELS_PER_FOOT;
    objectOf('object-14').y += 16 * PIXELS_PER_FOOT;
  });
  expect(entities['object-14'].position).toEqual([-5, 15, 4]);
});

test("a lift's stops follow its points, at the same speed", async () => {
  const entities = await edited((objectOf, plan) => plan.set(objectOf(TOP), 'planHeight', 7.5));
  expect(entities[LIFT].motion.stops).toEqual([
    { offset: [0, 0, 0], travelSeconds: 2 },
    { offset: [0, 0, 8], travelSeconds: 2 },
  ]);
});

test('a lift that is left with one point stands still', async () => {
  const entities = await edited((objectOf, plan) => plan.delete(objectOf(TOP)));
  expect(entities[LIFT].motion).toBeUndefined();
});

test('what is held goes with its holder', async () => {
  const entities = await edited((objectOf) => (objectOf(GUARD).x += 2 * PIXELS_PER_FOOT));
  expect(entities[PURSE].position).toEqual([2, -20, 3]);
});
