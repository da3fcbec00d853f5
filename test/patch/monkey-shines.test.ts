import { readFileSync } from 'node:fs';
import { patchFiles } from '@levelport/importers/patch';
import { buildFork } from '#test/builders/monkey-shines/fork.js';
import {
  headerResource,
  plainArt,
  screenResource,
  smallWorld,
} from '#test/builders/monkey-shines/world.js';
import {
  buildAppleFile,
  buildBinHex,
  buildMacBinary,
} from '#test/builders/monkey-shines/wrappers.js';
import { buildZip } from '#test/builders/zip.js';
import {
  asInputs,
  differingBytes,
  entityOf,
  errorsOf,
  exported,
  inHex,
  open,
  paint,
  textOf,
  undo,
  WORLD,
  withLevel,
  withText,
} from './support.js';

const loaded = await open(WORLD);
const [json, maps] = [await exported(loaded, 'json'), await exported(loaded, 'tiled')];
const paintOne = (_, screen) => paint(screen(1000), 4, 9, { tileset: 'solids', tile: 2 });
const painted = withLevel(json, paintOne);
const copyScreen = (level, screen) =>
  level.areas.push({ ...screen(1001), id: '1002', entities: [entityOf(screen(1001), 'start')] });
const grown = withLevel(json, copyScreen);
const patched = async (edited, original = WORLD) =>
  (await open(asInputs(await patchFiles(original, edited)))).level;
const screenOf = (level, id) => level.areas.find((area) => area.id === id);

test('one painted tile changes one byte, also where the totals are wrong', async () => {
  const [, ...screens] = smallWorld();
  const stale = {
    ...WORLD,
    bytes: buildFork([headerResource({ totals: [9, 9, 9], exit: 1001, bonus: 1000 }), ...screens]),
  };
  const edited = withText(await exported(await open(stale), 'tiled'), '1000.tmx', (text) =>
    text.replace(/(csv">\s*)0/, '$13'),
  );
  const { files, edits } = await patchFiles(stale, edited);
  expect(differingBytes(files[0].bytes, stale.bytes)).toHaveLength(1);
  expect(edits).toMatchObject([
    {
      text: 'changed the tile at column 0, row 0 from nothing to solids 2 on screen 1000',
      file: 'cave.rsrc',
    },
  ]);
});

test('garbage stays, and moves with its slot', async () => {
  const resources = smallWorld();
  const { data } = resources[1];
  data.fill(0xee, 44, 204).fill(0xee, 244, 704).fill(0x77, 228, 240);
  data[23] |= 0x20;
  const original = { ...WORLD, bytes: buildFork(resources) };
  const edited = withLevel(await exported(await open(original), 'json'), (_, screen) => {
    screen(1000).entities.shift();
    entityOf(screen(1000), 'sprite-0').class = 'drainer';
  });
  const [{ bytes }] = (await patchFiles(original, edited)).files;
  const made = bytes.subarray(Buffer.from(original.bytes).indexOf(data));
  expect([made[3], made[23]]).toEqual([1, 0xaa]);
  for (const [from, to, was = from] of [
    [24, 204],
    [204, 224, 224],
    [244, 704],
  ])
    expect([...made.subarray(from, to)]).toEqual([...data.subarray(was, was + to - from)]);
});

test('a goodie that is deleted and added again has its garbage back', async () => {
  const resources = smallWorld();
  resources[1].data.fill(0x66, 208, 220).fill(0x77, 228, 240);
  const original = { ...WORLD, bytes: buildFork(resources) };
  let gone: unknown;
  const without = withLevel(await exported(await open(original), 'json'), (_, screen) => {
    gone = screen(1000).entities.shift();
  });
  const made = asInputs(await patchFiles(original, without));
  const again = withLevel(await exported(await open(made), 'json'), (_, screen) =>
    screen(1000).entities.unshift({ ...Object(gone), id: 'again' }),
  );
  expect(inHex(asInputs(await patchFiles(made, again)))).toEqual(inHex([original]));
});

describe('the wrapper that came in goes out', () => {
  const data = Buffer.from('data');
  const empty = new Uint8Array();
  const wrappers = {
    'a raw fork': (fork) => ({ cave: fork }),
    'MacBinary I': (fork) => ({ 'cave.bin': buildMacBinary({ fork, version: 1 }) }),
    'MacBinary III': (fork) => ({ 'cave.bin': buildMacBinary({ fork, data, version: 3 }) }),
    AppleSingle: (fork) => ({ 'cave.as': buildAppleFile({ name: 'Cave', data, fork }) }),
    AppleDouble: (fork) => ({ '._cave': buildAppleFile({ fork }), cave: empty }),
    SheepShaver: (fork) => ({ '.rsrc/cave': fork, cave: empty, '.finf/cave': new Uint8Array(32) }),
    BinHex: (fork) => ({ 'cave.hqx': buildBinHex({ fork, data, lineEnd: '\r\n' }) }),
    'MacBinary in BinHex': (fork) => ({
      'cave.hqx': buildBinHex({ data: buildMacBinary({ fork }) }),
    }),
  };
  const grownWorld = patchFiles(WORLD, grown);
  const inputsOf = (files) =>
    Object.entries(files).map(([name, bytes]) => ({ name, bytes: new Uint8Array(bytes) }));

  test.each(Object.entries(wrappers))('%s, grown and shrunk again', async (_, wrap) => {
    const original = inputsOf(wrap(WORLD.bytes));
    const [{ bytes: fork }] = (await grownWorld).files;
    const own = await exported(await open(original), 'json');
    const made = asInputs(await patchFiles(original, withLevel(own, copyScreen)));
    expect(inHex(made)).toEqual(inHex(inputsOf(wrap(fork))));
    expect(inHex(await undo(made, own))).toEqual(inHex(original));
  });

  test('from an archive, MacBinary with the name, type and creator', async () => {
    const zip = {
      name: 'a.zip',
      bytes: buildZip({ 'cave.hqx': buildBinHex({ fork: WORLD.bytes, data }) }),
    };
    const [{ bytes: fork }] = (await patchFiles(WORLD, painted)).files;
    const edited = withLevel(painted, (level) => Object.assign(level, { title: 'World' }));
    expect(asInputs(await patchFiles(zip, edited))).toEqual(
      inputsOf({ 'cave.bin': buildMacBinary({ fork, data }) }),
    );
  });

  test('a Windows world keeps its byte order, and cannot grow', async () => {
    const fork = buildFork(smallWorld('little'), { byteOrder: 'little' });
    const original = { name: 'cave.msh', bytes: Buffer.concat([Buffer.alloc(77, 1), fork]) };
    const own = await exported(await open(original), 'json');
    const [{ bytes }] = (await patchFiles(original, withLevel(own, paintOne))).files;
    expect(differingBytes(bytes, original.bytes)).toHaveLength(1);
    expect((await errorsOf(original, withLevel(own, copyScreen)))[0].message).toMatch(
      /cannot be added/,
    );
  });
});

describe('in Tiled', () => {
  const withMap = (text) => [
    ...withText(maps, 'main.world', (world) => {
      const json = JSON.parse(world);
      json.maps.push({ fileName: 'new.tmx', x: 0, y: -400, width: 640, height: 400 });
      return JSON.stringify(json);
    }),
    { name: 'tiled/new.tmx', bytes: Buffer.from(text) },
  ];

  test('a copied map is a new screen, whose goodies get free serials and are counted', async () => {
    const level = await patched(withMap(textOf(maps, '1000.tmx')));
    const serials = screenOf(level, '900').entities.flatMap(
      ({ properties }) => properties.serial ?? [],
    );
    expect([serials, level.properties]).toMatchObject([
      [2, 3],
      { redKeys: 2, blueKeys: 1, fruit: 2 },
    ]);
  });

  test('so is a map that was made from nothing, once it has a start', async () => {
    const start = '<object id="1" type="start" x="20" y="30"/>';
    const map = `<map orientation="orthogonal" width="32" height="20" tilewidth="20" tileheight="20">
      <tileset firstgid="1" source="solids.tsx"/><tileset firstgid="101" source="goodies.tsx"/>
      <tileset firstgid="201" source="sprites.tsx"/>
      <layer id="1" name="Tile Layer 1" width="32" height="20"><data encoding="csv">5,103${',0'.repeat(638)}</data></layer>
      <objectgroup id="2">${start}<object id="2" gid="217" x="100" y="140" width="40" height="40"/></objectgroup></map>`;
    expect(screenOf(await patched(withMap(map)), '900')).toMatchObject({
      properties: { pattern: 1000 },
      layers: [{}, { palette: [{ tileset: 'solids', tile: 4 }] }, {}, {}, {}],
      entities: [
        { class: 'apple', position: [20, 0] },
        { class: 'monster', position: [100, 100], properties: { set: 2 } },
        { class: 'start', position: [20, 30] },
      ],
    });
    expect((await errorsOf(WORLD, withMap(map.replace(start, ''))))[0].message).toMatch(/start/);
  });

  test('a hazard is changed in its tileset', async () => {
    const edited = withText(maps, 'hazards.tsx', (text) =>
      text.replace('value="burn"', 'value="bee"'),
    );
    expect((await patchFiles(WORLD, edited)).edits).toMatchObject([
      { text: 'changed death of hazard 0 from burn to bee' },
    ]);
  });

  test('a pattern is chosen by its property or by its image', async () => {
    const sample = {
      name: 'temple.bin',
      bytes: readFileSync('samples/monkey-shines/moonlit-temple.bin'),
    };
    const own = await exported(await open(sample), 'tiled');
    const setTo = (id) =>
      withText(own, '1000.tmx', (text) =>
        text.replace('value="1000"/>\n </prop', `value="${id}"/>\n </prop`),
      );
    const { files } = await patchFiles(
      sample,
      withText(own, '1000.tmx', (text) => text.replace('pattern-0', 'pattern-1')),
    );
    expect(differingBytes(files[0].bytes, sample.bytes)).toHaveLength(1);
    expect((await patchFiles(sample, setTo(1001))).files).toEqual(files);
    expect((await errorsOf(sample, setTo(77)))[0].message).toMatch(/no pattern 77/);
  });
});

test.each(['tiled', 'json'])('a %s export without art changes no pattern', async (format) => {
  const [, pattern] = plainArt();
  const withArt = { ...WORLD, bytes: buildFork([...smallWorld(), { ...pattern, id: 9 }, pattern]) };
  expect((await patchFiles(withArt, { tiled: maps, json }[format])).edits).toEqual([]);
});

test('the header follows a door to another screen', async () => {
  const edited = withLevel(
    json,
    (_, screen) =>
      screen(10000).entities.push({ ...screen(1001).entities.splice(1, 1)[0], id: 'a' }) &&
      screen(10000).entities.shift(),
  );
  expect((await patched(edited)).properties.exitDoorScreen).toBe(10000);
});

test('a copy may stay where its model was', async () => {
  const edited = withLevel(json, (_, screen) => {
    const key = entityOf(screen(1000), 'goodie-0');
    screen(1000).entities.push({ ...key, id: 'copy' });
    key.position = [0, 0];
  });
  expect((await patched(edited)).properties.redKeys).toBe(2);
});

test('totals keep what an unreadable screen may hold', async () => {
  const bytes = buildFork([
    ...smallWorld().slice(1),
    headerResource({ totals: [5, 1, 1], exit: 1001, bonus: 1000 }),
    { ...screenResource(999), data: new Uint8Array(9) },
  ]);
  const edited = withLevel(await exported(await open({ ...WORLD, bytes }), 'json'), (_, screen) =>
    screen(1000).entities.shift(),
  );
  expect((await patched(edited, { ...WORLD, bytes })).properties.redKeys).toBe(4);
});

const copies = (entity, count) =>
  Array.from({ length: count }, (_, n) => ({ ...entity, id: `copy-${n}`, position: [20 * n, 0] }));
test.each([
  [/11 sprites/, (screen, walker) => screen.entities.push(...copies(walker, 9))],
  [/26 goodies/, (screen, _, key) => screen.entities.push(...copies(key, 24))],
  [/cell to itself/, (screen) => paint(screen, 3, 4, { tileset: 'solids', tile: 0 })],
  [/fill one cell/, (_, __, key) => Object.assign(key, { position: [63, 80] })],
  [/serial/, (_, __, key) => Object.assign(key.properties, { serial: 1 })],
  [/flipped/, (screen) => paint(screen, 0, 0, { tileset: 'solids', tile: 0, flipX: true })],
  [/none that the game has/, (screen) => paint(screen, 0, 0, { tileset: 'sprites', tile: 0 })],
  [/off its screen/, (_, walker) => Object.assign(walker, { position: [700, 0] })],
  [/whole number/, (_, walker) => Object.assign(walker.properties, { speedX: 1.5 })],
  [/needs room/, (_, walker) => Object.assign(walker.properties, { speedY: 1 })],
  [
    /take this exit_door for a bonus door/,
    (_, walker) => Object.assign(walker, { class: 'exit_door' }),
  ],
  [/only one start/, (screen) => screen.entities.push(...copies(entityOf(screen, 'start'), 1))],
])('the game cannot hold it: %s', async (message, edit) => {
  const edited = withLevel(json, (_, screen) =>
    edit(screen(1000), entityOf(screen(1000), 'sprite-0'), entityOf(screen(1000), 'goodie-0')),
  );
  expect(await errorsOf(WORLD, edited)).toMatchObject([
    { code: 'cannot-patch', message: expect.stringMatching(message), place: { area: '1000' } },
  ]);
});
