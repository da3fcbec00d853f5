import { patchFiles } from '@levelport/importers/patch';
import { seedsUpTo } from '#test/support/seeds.js';
import {
  asInputs,
  entityOf,
  exported,
  inHex,
  open,
  paint,
  undo,
  WORLD,
  withLevel,
} from './support.js';

const json = await exported(await open(WORLD), 'json');
const GOODIES = ['red_key', 'blue_key', 'apple', 'orange', 'pear'];

/** Edits that the game can hold, each made as it will be read back. */
function editsFrom(seed) {
  let state = seed * 7919;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const pick = (items) => items[below(items.length)];
  const inLayer = ({ entities }, layer) => entities.filter((entity) => entity.layer === layer);
  const monsters = (screen) => inLayer(screen, 'sprites').filter(({ role }) => role === 'actor');
  const cells = Array.from({ length: 320 }, (_, at) => [at % 32, 10 + Math.floor(at / 40)]).filter(
    (_, at) => at % 40 < 32,
  );
  const freeCell = () => cells.splice(below(cells.length), 1)[0];
  const goodie = (kind = below(5)) => ({
    class: GOODIES[kind],
    sprite: { tileset: 'goodies', tile: kind },
    position: freeCell().map((n) => 20 * n),
  });
  function monster() {
    const [x, y, set] = [below(500), below(300), below(4)];
    return {
      class: pick(['monster', 'drainer']),
      position: [x, y],
      range: { x, y, width: 41 + below(90), height: 41 + below(50) },
      sprite: { tileset: 'sprites', tile: 8 * set },
      properties: {
        set,
        facing: pick(['fixed', 'horizontal', 'vertical']),
        speedX: pick([-3, 1, 2]),
        speedY: pick([-1, 4]),
        animation: pick(['cycling', 'increasing']),
        slow: pick([true, false]),
      },
    };
  }
  let made = 100;
  const add = (screen, parts) => screen.entities.push({ id: `new-${made++}`, links: [], ...parts });
  const edits = [
    (screen) =>
      paint(screen, ...freeCell(), {
        tileset: pick(['solids', 'thrus', 'scenery']),
        tile: below(32),
      }),
    (screen) => paint(screen, below(8), 19),
    (screen) =>
      add(screen, { role: 'item', layer: 'goodies', ...goodie(), properties: { serial: made } }),
    (screen) => Object.assign(pick(inLayer(screen, 'goodies')) ?? {}, goodie()),
    (screen) => add(screen, { role: 'actor', layer: 'sprites', ...monster() }),
    (screen) => Object.assign(pick(monsters(screen)) ?? {}, monster()),
    (screen) => Object.assign(entityOf(screen, 'start'), { position: [below(600), below(360)] }),
    (screen) => Object.assign(screen.properties, { pattern: 1000 + below(3) }),
    (screen) => {
      const gone = pick([...monsters(screen), ...inLayer(screen, 'goodies')]);
      screen.entities = screen.entities.filter((entity) => entity !== gone);
    },
    (screen, level) => {
      const id = `${1000 + 100 * (made++ - 99)}`;
      const placement = { ...level.areas[0].placement, y: 4 * (id - 1000) };
      const entities = [entityOf(screen, 'start')];
      level.areas.push(structuredClone({ ...screen, id, placement, entities }));
    },
    (_, level) => {
      const death = pick(['electric', 'bee', 'fall', 'normal']);
      for (const { properties } of level.tilesets.find(({ id }) => id === 'hazards').tiles)
        Object.assign(properties, { death, deathSound: death.length });
    },
  ];
  return (level) => {
    for (let count = 0; count < 14; count++) pick(edits)(pick(level.areas), level);
  };
}

/** All of a level that the game's files hold. */
function essenceOf({ areas, tilesets, properties }) {
  const screens = areas.map(({ id, properties, layers, entities }) => {
    const { cells, palette } = layers.find(({ kind }) => kind === 'tiles');
    const things = ['goodies', 'sprites', 'markers']
      .flatMap((name) => entities.filter(({ layer }) => layer === name))
      .map(({ class: kind, position, range, sprite, properties }) => [
        kind,
        position,
        range,
        sprite,
        properties,
      ]);
    return [
      id,
      { properties, things, tiles: cells.map((cell) => JSON.stringify(palette[cell - 1])).join() },
    ];
  });
  const hazards = tilesets.find(({ id }) => id === 'hazards').tiles.map((tile) => tile.properties);
  return { properties, hazards, screens: Object.fromEntries(screens) };
}

test.each(seedsUpTo(6))('random edits come back as they were made: seed %i', async (seed) => {
  const files = withLevel(json, editsFrom(seed));
  const edited = await open(files);
  const patched = asInputs(
    await patchFiles(WORLD, seed % 2 ? files : await exported(edited, 'tiled')),
  );
  const reread = await open(patched);
  const result = reread.level;
  expect(essenceOf(result)).toEqual(essenceOf(edited.level));
  // The tile of a set describes its first sprite, as a new export of the result would have it.
  const first = withLevel(json, (level) => {
    const setsOf = ({ tilesets }) => tilesets.find(({ id }) => id === 'sprites').tiles;
    for (const tile of setsOf(level)) {
      const { class: kind, properties, animation } = setsOf(result)[tile.id] ?? tile;
      Object.assign(tile, { class: kind, properties, animation });
    }
  });
  // So does its stand-in picture, on a sheet that is as large as the sets in use need.
  const sheet = 'tiles/sprites.png';
  const sizeOf = ({ images }) => [images[sheet].width, images[sheet].height];
  if (`${sizeOf(result)}` === `${sizeOf(edited.level)}`) {
    const bytes = await reread.blobs.bytes(sheet);
    first[first.findIndex(({ name }) => name.endsWith(sheet))] = { name: `json/${sheet}`, bytes };
  }
  expect(inHex(await undo(patched, first))).toEqual(inHex([WORLD]));
});
