import { deflateRawSync } from 'node:zlib';
import { buildRar } from '../builders/archives/rar.js';
import { buildZipOf } from '../builders/archives/zip-members.js';
import { buildGamesys, buildMission } from '../builders/dark-engine/mission.js';
import { buildDarkMiss, openingUpTo } from '../builders/dark-engine/tag-file.js';
import { buildZip } from '../builders/zip.js';
import { tempFolder } from '../support/folders.js';
import { codesOf, load, search } from '../support/levels.js';

const NOTHING = new Uint8Array(4);
const OLDDARK = { chunk: 'WRRGB' };
const THIEF_1 = buildMission({ world: { chunk: 'WR' } });
const THIEF_2 = buildMission({ archetypes: [{ id: -9, name: 'RopeyArrow' }] });
const withChunkAt = (offset, chunks, rest = {}) =>
  buildMission({ opening: { ...openingUpTo(offset), ...chunks }, world: OLDDARK, ...rest });

const EARLY = [
  ['SKYOBJVAR chunk at offset 772', 'thief2', false, withChunkAt(772, { SKYOBJVAR: NOTHING })],
  ['MAPPARAM chunk at offset 916', 'shock2', false, withChunkAt(916, { MAPPARAM: NOTHING })],
  [
    'MAPPARAM chunk at offset 696',
    'shock2',
    true,
    withChunkAt(696, { MAPPARAM: NOTHING, ENVMAPVAR: NOTHING }),
  ],
  ['game is 2', 'thief1', true, withChunkAt(612, { DARKMISS: buildDarkMiss(2) })],
  ['game is 3', 'thief2', true, withChunkAt(612, { DARKMISS: buildDarkMiss(3) })],
];
const LATE = [
  ['RopeyArrow', 'thief2', true, THIEF_2],
  [
    'SKYOBJVAR chunk from before NewDark',
    'thief2',
    false,
    withChunkAt(716, { SKYOBJVAR: NOTHING }),
  ],
  ['MAPPARAM chunk', 'shock2', true, buildMission({ chunks: { MAPPARAM: NOTHING } })],
  ['game is 3', 'thief2', true, withChunkAt(700, { DARKMISS: buildDarkMiss(3) })],
  ['default', 'thief1', false, THIEF_1],
  ['default', 'thief1', true, buildMission({ chunks: { SKYOBJVAR: NOTHING } })],
  ['default', 'thief1', true, buildMission({ objects: [{ id: 1, name: 'RopeyArrow' }] })],
];

const only = async (files) => {
  const { sources } = await search(files);
  expect(sources).toHaveLength(1);
  return sources[0];
};

describe('the game', () => {
  test.each([...EARLY, ...LATE])(
    'is told by: %s (%s, NewDark %s)',
    async (evidence, game, newDark, level) => {
      for (const input of [
        tempFolder({ 'a.mis': level }),
        { 'a.zip': buildZip({ 'a.mis': level }) },
      ]) {
        expect(await only(input)).toMatchObject({
          game,
          evidence: expect.stringContaining(evidence),
          details: { newDark },
        });
      }
    },
  );

  test.each(EARLY)(
    'needs no more of an archive than the opening for: %s',
    async (_, game, __, level) => {
      const packed = deflateRawSync(level.subarray(0, 13_000)).subarray(0, -1);
      const zip = buildZipOf([{ name: 'a.mis', packed, size: 9_000_000 }]);
      expect((await only({ 'a.zip': zip })).game).toBe(game);
    },
  );

  describe('of a level that is zipped, and shows nothing in its opening', () => {
    const longLevel = (name, paddingBytes) =>
      buildMission({
        opening: {
          ...openingUpTo(612),
          DARKMISS: buildDarkMiss(),
          PADDING: new Uint8Array(paddingBytes),
        },
        world: OLDDARK,
        archetypes: [{ id: -9, name }],
        chunks: { TAIL: new Uint8Array(600_000) },
      });
    const zipped = (member) => ({ 'a.zip': buildZipOf([{ name: 'a.mis', ...member }]) });

    const contents = longLevel('RopeArrow', 200_000);

    test('is Thief II with the archetype', async () => {
      const level = longLevel('RopeyArrow', 200_000);
      expect((await only(zipped({ contents: level }))).game).toBe('thief2');
    });

    test('is Thief 1 without the archetype', async () => {
      expect((await only(zipped({ contents }))).game).toBe('thief1');
    });

    test.each([
      ['a wrong checksum', { crc: 1 }, 'damaged'],
      ['too few bytes', { size: contents.length + 1 }, 'damaged'],
      ['too many bytes', { size: contents.length - 1 }, 'limit-exceeded'],
      ['a cut stream', { packed: deflateRawSync(contents).subarray(0, -99) }, 'damaged'],
    ])('is not guessed from a member with %s', async (_, fault, code) => {
      const { sources, diagnostics } = await search(zipped({ contents, ...fault }));
      expect([sources, codesOf(diagnostics)]).toEqual([[], [code]]);
    });
  });

  test('is that of the smallest played mission that can be read', async () => {
    const { sources, diagnostics } = await search({
      'miss19.mis': THIEF_2,
      'miss20.mis': THIEF_2.subarray(0, 900),
      'miss21.mis': THIEF_1,
      'strings/missflag.str': 'miss_19: "skip"\nmiss_20: ""\nmiss_21: "end"',
    });
    expect(sources[0].evidence).toMatch(/^miss21.mis: default/);
    expect(codesOf(diagnostics)).toEqual(['cut-off']);
  });

  test.each(['earth.mis', 'snd2/a.wav', 'Strings/German/OBJLOOKS.STR'])(
    'is Shock 2 by the name %s only when no level can be read',
    async (name) => {
      const names = { [name]: 'unreadable' };
      expect(await only({ 'a.mis': 'unreadable', ...names })).toMatchObject({
        game: 'shock2',
        evidence: expect.stringContaining('only the names'),
      });
      expect((await only({ 'a.mis': THIEF_1, ...names })).game).toBe('thief1');
    },
  );

  test('may be Deadly Shadows or The Dark Mod, which are only detected', async () => {
    const { sources, diagnostics } = await search({
      'a.zip': buildZip({
        'Wrap/CONTENT/T3/Maps/Entry.gmp': 'x',
        'Wrap/Content/T3/Maps/Keep.gmp': 'x',
      }),
      'b.pk4': buildZip({
        'darkmod.txt': 'Title: Two Jobs Author: Five\r\nVersion: 1',
        'tdm_mapsequence.txt': '/* Mission 9: no */\nMission 1: one // first\nMission 2: two',
      }),
    });
    expect(sources).toMatchObject([
      { game: 'thief3', path: 'input/a.zip', levels: [], details: { missions: ['Keep.gmp'] } },
      { game: 'darkmod', title: 'Two Jobs', author: 'Five', details: { missions: ['one', 'two'] } },
    ]);
    expect(diagnostics.map(({ message }) => message)).toEqual(
      Array(2).fill(expect.stringContaining('detects but does not import')),
    );
  });
});

describe('played missions', () => {
  test.each([
    ['\ufeffMISS_1: "SKIP"\r\nmiss_2: "end"', ['miss2.mis']],
    ['// miss_1: ""\n miss_1: ""\nmiss_01: ""\nmiss_2: "skip,end"', ['miss2.mis']],
    ['miss_1: "skip"\nmiss_2: "skip"', ['miss1.mis', 'miss2.mis']],
  ])('follow %j', async (flags, usedMissions) => {
    const source = await only({
      'miss1.mis': THIEF_1,
      'miss2.mis': THIEF_1,
      'strings/french/missflag.str': 'miss_1: ""',
      'strings/english/missflag.str': flags,
    });
    expect(source.details.usedMissions).toEqual(usedMissions);
    expect(source.levels.map(({ id }) => id)).toEqual(['miss1', 'miss2']);
  });
});

test('an empty file in a skipped slot is no level', async () => {
  const files = { 'miss1.mis': '', 'miss2.mis': THIEF_1, 'strings/missflag.str': 'miss_2: "end"' };
  expect((await only(files)).levels.map(({ id }) => id)).toEqual(['miss2']);
});

describe('title and author', () => {
  const xml = '<fm><title>A &amp; &#x42;</title><author><![CDATA[<X>]]></author></fm>';
  test.each([
    [{ 'fminfo.xml': xml }, 'A & B', '<X>'],
    [
      { 'fminfo.xml': xml, 'FM.INI': 'NiceName=No\nTags=genre:a;author:Y,Author: Z' },
      'A & B',
      'Y, Z',
    ],
    [{ 'mod.ini': '[modName]\n; note\n\nDeck\n[authors]\n[url]' }, 'Deck', undefined],
    [{ 'strings/titles.str': 'title_1: "Stock"\ntitle_20: "Own"' }, 'Own', undefined],
    [{ 'strings/titles.str': 'title_20: "Own"\ntitle_0: "Campaign"' }, 'Campaign', undefined],
    [{ 'strings/french/title.str': 'title_20: "Été"' }, 'Été', undefined],
    [
      { 'strings/titles.str': '// title_20: "No"\n\t TITLE_20 :\r\n "A \\"B\\""' },
      'A "B"',
      undefined,
    ],
    [
      { 'fminfo.xml': '<a><!-- <title>No</title> --><b><TITLE>007</TITLE></b></a>' },
      '007',
      undefined,
    ],
    [
      { 'fminfo.xml': '<title>A <![CDATA[[Gold] &amp;]]> &#233;</title>' },
      'A [Gold] &amp; é',
      undefined,
    ],
  ])('come from %j', async (files, title, author) => {
    expect(await only({ 'miss20.mis': THIEF_1, ...files })).toMatchObject({ title, author });
  });

  test('leave no note that fminfo.xml was passed over', async () => {
    const { diagnostics } = await search({
      'miss20.mis': THIEF_1,
      'fminfo.xml': '<title>A</title>',
    });
    expect(diagnostics).toEqual([]);
  });

  test('do without an fminfo.xml that cannot be read', async () => {
    const files = { 'fminfo.xml': '<a><!-- <title>No', 'fm.ini': 'NiceName=Job' };
    const { sources, diagnostics } = await search({
      'a.zip': buildZip({ 'miss20.mis': THIEF_1, ...files }),
    });
    expect([sources[0].title, codesOf(diagnostics)]).toEqual(['Job', ['damaged']]);
  });

  const outside = { 'readme.txt': 'Title: Job\nAuthor: Me', 'job/a.mis': THIEF_1 };
  test.each([
    ['on disk', outside],
    ['in an archive', { 'a.zip': buildZip({ ...outside, 'shots/a.png': '' }) }],
  ])('come from a readme above the mission %s, the same when loaded', async (_, files) => {
    const folder = tempFolder(files);
    expect((await only(folder)).levels[0].title).toBe('Job');
    expect((await load(folder)).level).toMatchObject({ title: 'Job', author: 'Me' });
  });

  test.each([
    ['other missions', { 'a.zip': buildZip({ ...outside, 'other/a.mis': THIEF_1 }) }],
    ['other downloads', { ...outside, 'b.zip': buildZip({ 'a.mis': THIEF_1 }) }],
  ])('do not come from a readme that is also above %s', async (_, files) => {
    expect((await search(tempFolder(files))).levels.map(({ title }) => title)).toEqual(['a', 'a']);
  });

  test('from a readme are kept apart', async () => {
    const files = { 'miss20.mis': THIEF_1, 'a.txt': 'Title    : Job\r\nAuthor : Me' };
    const source = await only({ 'a.zip': buildZip(files) });
    expect(source).toMatchObject({
      title: undefined,
      details: { readmeTitle: 'Job', readmeAuthor: 'Me' },
    });
    expect(source.levels[0].title).toBe('Job');
  });
});

describe('a search', () => {
  test('gives the same for a wrapped, upper-case archive with macOS litter', async () => {
    const clean = await only({ 'a.zip': buildZip({ 'miss20.mis': THIEF_2 }) });
    const odd = await only({
      'a.zip': buildZip({
        'A\\B\\MISS20.MIS': THIEF_2,
        '__MACOSX/A/B/._MISS20.MIS': 'x',
        'readme.txt': '',
      }),
    });
    expect(odd).toMatchObject({ name: clean.name, game: clean.game, details: { root: 'A/B/' } });
    expect(odd.levels[0].id).toBe('miss20');
  });

  test('takes loose levels of different games one by one', async () => {
    const { sources, diagnostics } = await search(
      tempFolder({ 'a.mis': THIEF_1, 'b.mis': THIEF_2, 'c.gam': buildGamesys([]) }),
    );
    expect(sources.map(({ name, game }) => `${name} ${game}`)).toEqual(['a thief1', 'b thief2']);
    expect(codesOf(diagnostics)).toEqual(['file-skipped']);
  });

  test('takes a loose level among downloads by itself, and no title from a stray text', async () => {
    const files = {
      'a.mis': THIEF_1,
      'b.zip': buildZip({ 'miss20.mis': THIEF_2 }),
      'notes.txt': 'Title: Shopping',
    };
    const { sources, levels } = await search(tempFolder(files));
    expect(sources.map(({ name }) => name)).toEqual(['a', 'b']);
    expect(levels[0].title).toBe('a');
  });

  test.each(['fm.ini', 'FAM/core/a.pcx', 'snd2/a.wav'])(
    'keeps an unpacked mission with %s whole beside an archive, with its readme',
    async (sign) => {
      const files = { 'a.mis': THIEF_1, 'b.mis': THIEF_1, [sign]: '', 'heist.txt': 'Title: Heist' };
      const source = await only(tempFolder({ ...files, 'extras.zip': buildZip({ 'a.jpg': '' }) }));
      expect(source.details).toMatchObject({ missions: ['a.mis', 'b.mis'], readmeTitle: 'Heist' });
    },
  );

  test('names the cause for each bad download, and goes on', async () => {
    const good = buildZip({ 'miss20.mis': THIEF_2 });
    const { sources, diagnostics } = await search(
      tempFolder({
        'a-cut.zip': good.subarray(0, 500),
        'b-locked.zip': buildZipOf([{ name: 'miss20.mis', contents: THIEF_2, flags: 1 }]),
        'c-texts.zip': buildZip({ 'dbmods/miss20.mis/a.dml': 'DML1' }),
        'd-broken.zip': buildZip({ 'miss20.mis': THIEF_2.subarray(0, 2000) }),
        'e-gamesys.zip': buildZip({ 'dark.gam': buildGamesys([]) }),
        'f.rar': buildRar({ 'miss20.mis': THIEF_1 }),
        'g/good.zip': good,
        'stray.mis': THIEF_1,
      }),
    );
    expect(codesOf(diagnostics)).toEqual([
      'cut-off',
      'encrypted',
      'no-level',
      'cut-off',
      'no-level',
    ]);
    expect(sources.map(({ game }) => game)).toEqual(['thief1', 'thief1', 'thief2']);
  });
});
