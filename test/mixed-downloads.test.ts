import { readdirSync, readFileSync, statSync } from 'node:fs';
import { buildSector, sectorName } from '#test/builders/toee/sector.js';
import { buildZip } from '#test/builders/zip.js';
import { search } from '#test/support/levels.js';

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));
const gamesIn = async (files) => (await search(files)).sources.map(({ game }) => game).sort();

function sample(game) {
  const paths = readdirSync(`samples/${game}`, { recursive: true, encoding: 'utf8' });
  const files = paths.filter((path) => statSync(`samples/${game}/${path}`).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(`samples/${game}/${path}`)]));
}

const [, level] = Object.entries(sample('dark-engine')).find(([path]) => path.endsWith('.mis'));
const others = {
  ...sample('monkey-shines'),
  ...sample('quake3'),
  ...under('more', sample('starlancer')),
};

test.each([
  ['a loose level of Thief', { 'loose.mis': level }],
  ['a mission of The Dark Mod', { 'darkmod.txt': 'Title: Night' }],
  ['a mission of Deadly Shadows', { 'Content/T3/Maps/night.gmp': 'x' }],
])('%s hides nothing that lies beside it', async (_, own) => {
  const expected = [...(await gamesIn(own)), ...(await gamesIn(others))].sort();
  const files = { ...own, ...others };
  expect(await gamesIn(files)).toEqual(expected);
  expect(await gamesIn({ 'all.zip': buildZip(files) })).toEqual(expected);
  expect(await gamesIn({ 'all.zip': buildZip(under('all', files)) })).toEqual(expected);
});

test('a mission in the only folder beside a loose level is a source of its own', async () => {
  const files = { 'loose.mis': level, 'second/miss20.mis': level };
  expect(await gamesIn({ 'both.zip': buildZip(files) })).toHaveLength(2);
});

test('two games can claim one folder', async () => {
  const files = { 'loose.mis': level, [sectorName([7, 7])]: buildSector({}) };
  expect(await gamesIn(files)).toEqual([expect.stringMatching(/^thief/), 'toee']);
});
