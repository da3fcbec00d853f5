// Random edits in Tiled's terms are patched in, and the result must import as the edited level.
import { seedsUpTo } from '#test/support/seeds.js';
import { changedIn, Editor, exportOf, patch } from './patch-support.js';
import { loadMap } from './support.js';

const GAME_TYPES = ['light', 'portal', 'scenery', 'container', 'npc'];

/** The other seeds also add and delete, and what is gone takes its garbage along. */
const isReversible = (seed) => seed % 2 === 0;

function editAtRandom(tiled, seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const pick = (list) => list[below(list.length)];
  const some = (...types) => pick(tiled.objects.filter(({ type }) => types.includes(type)));
  const step = () => below(17) - 8 + pick([0, below(1000) / 1000]);
  const drag = (object) => tiled.move(object, step(), step());
  const tile = () =>
    tiled.first.map((first, axis) => first + below(axis ? tiled.map.width : tiled.map.height));
  const edits = [
    () => tiled.paint('Blocked', tile(), 1 + below(511)),
    () => tiled.paint('Blocked', [501 + below(19), 465]),
    () => tiled.paint('Fly-over', tile(), 1 + below(511)),
    () => tiled.paint('Material', tile(), below(12)),
    () => drag(some(...GAME_TYPES)),
    () => drag(some(...GAME_TYPES)),
    () => tiled.set(some('npc', 'portal', 'container'), 'headingDegrees', below(360)),
    () => tiled.set(some('light'), 'rangeInches', below(500)),
    () => tiled.set(some('portal', 'container'), 'lock.dc', 1 + below(40)),
    () => tiled.set(some('portal', 'container'), 'lock.locked', below(2) > 0),
    () =>
      tiled.objects
        .find(({ polygon }) => polygon)
        ?.polygon.splice(2, 1, { x: below(200), y: below(200) }),
  ];
  const comingsAndGoings = [
    () => drag(tiled.copy(some(...GAME_TYPES))),
    () => drag(tiled.copy(some('npc'))),
    () =>
      tiled.remove(
        pick(tiled.objects.filter(({ type }) => GAME_TYPES.includes(type) && tiled.find(type, 1))),
      ),
    () => tiled.add('scenery', tile(), { prototype: 2002 }),
    () => tiled.add('light', tile(), { rangeInches: 50 + below(300) }),
  ];
  if (!isReversible(seed)) edits.push(...comingsAndGoings, ...comingsAndGoings);
  if (seed % 3 === 0) tiled.grow(24);
  for (let count = 0; count < 14; count++) pick(edits)();
}

/** What a level holds, in the game's terms and without ids. */
function contentsOf({ area, layer, level }) {
  const { columns, origin } = area.grid;
  const painted = ['blocked', 'fly-over', 'material'].flatMap((id) => {
    const { cells, palette } = layer(id);
    return cells.flatMap((cell, at) => {
      const { tile } = palette[cell - 1] ?? {};
      const isBlank = tile === undefined || (id === 'material' && tile === 2);
      return isBlank
        ? []
        : `${id} ${origin[1] + Math.floor(at / columns)},${origin[0] + (at % columns)} ${tile}`;
    });
  });
  const spot = ({ tile, offset }) => tile.map((at, axis) => at + offset[axis] / Math.sqrt(800));
  const things = area.entities
    .filter((entity) => GAME_TYPES.includes(entity.class))
    .map(({ class: kind, headingDegrees, properties: facts }) => {
      const { locked = facts['lock.locked'] ?? false, dc = facts['lock.dc'] ?? 0 } =
        facts.lock ?? {};
      const route = (facts.waypoints ?? []).flatMap(spot);
      return {
        what: String([
          kind,
          facts.prototype,
          facts.rangeInches,
          locked,
          dc,
          facts.destination?.jumpPoint,
          route.length,
        ]),
        numbers: [...spot(facts), headingDegrees ?? 270, ...route],
      };
    })
    .sort(
      (a, b) =>
        a.what.localeCompare(b.what) || a.numbers[0] - b.numbers[0] || a.numbers[1] - b.numbers[1],
    );
  return { id: level.id, painted, things };
}

/** These grow the grid, turn to a heading near a whole rotation, and make two lights change numbers. */
const HARD_SEEDS = [6, 18, 20];

test.each(seedsUpTo(4, HARD_SEEDS))('seed %i', async (seed) => {
  const tiled = await Editor.open();
  editAtRandom(tiled, seed);
  const { patched } = await patch(tiled.saved);
  const [wanted, result] = [contentsOf(await loadMap(tiled.saved)), await loadMap(patched)];
  for (const thing of wanted.things)
    thing.numbers = thing.numbers.map((number) => expect.closeTo(number, 2));
  expect(contentsOf(result)).toEqual(wanted);

  const holders = result.ofClass('npc').filter(({ properties }) => properties.prototype === 14001);
  expect(
    result
      .ofClass('key')
      .map(({ parent }) => parent)
      .sort(),
  ).toEqual(holders.map(({ id }) => id).sort());
  if (!isReversible(seed)) return;
  // It stands for a new export of the patched map, with every edit undone.
  const first = await exportOf('json');
  const { source, properties } = result.level;
  const level = { ...JSON.parse(first['level.json']), source, properties };
  const undone = { ...first, 'level.json': JSON.stringify(level) };
  const undoing = patch(undone, patched);
  // No file can remove a new sector, so that is refused.
  if (result.area.properties.sectors.length > 2)
    await expect(undoing).rejects.toThrow('its property sectors was changed');
  else expect(changedIn((await undoing).patched)).toEqual([]);
});
