import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DIAGNOSTIC_CODES } from '@levelport/core';
import { GOODIE_CLASSES } from '@levelport/core/formats/monkey-shines';
import { tempFolder } from '#test/support/folders.js';
import { load, search } from '#test/support/levels.js';
import { dataPath, describeWith } from '#test/support/outside.js';
import { isGame } from '../../level.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

const cwd = tempFolder();

beforeAll(() => {
  const installed = join(cwd, 'node_modules/levelport');
  const build = "(await import('./scripts/build/types.js')).writeTypes(process.argv[1])";
  const built = node(ROOT, '--input-type=module', '--eval', build, join(installed, 'dist/types'));
  expect(built.stdout + built.stderr).toBe('');
  writeFileSync(join(installed, 'package.json'), read('package.json'));
});

/** What the compiler says of a program in a project that has levelport's types and no others. */
function complaintsOf(program) {
  writeFileSync(join(cwd, 'program.mts'), program);
  const flags = '--strict --noEmit --module nodenext --target es2022 program.mts'.split(' ');
  const { stdout, stderr } = node(cwd, join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags);
  return stdout + stderr;
}

test('right programs compile, and wrong ones do not', () => {
  expect(complaintsOf(read('test/types/programs.ts'))).toBe('');
});

test('the API report is that of this build; after adding to the API, run `npm run api-report`', () => {
  const types = join(cwd, 'node_modules/levelport/dist/types');
  expect(node(ROOT, 'scripts/api-report.js', '--types', types).stdout).toBe(
    read('docs/api-report.md'),
  );
});

test('isGame goes by the game of the source', async () => {
  const { level } = await load(join(ROOT, 'samples/monkey-shines'));
  expect(isGame(level, 'toee', 'monkey-shines')).toBe(true);
  expect(isGame(level, 'toee')).toBe(false);
});

test('the codes that compile are those of the manual', () => {
  const [tables] = read('docs/diagnostics.md').split('## Limits');
  const listed = [...tables.matchAll(/^\| `([\w-]+)` \|/gm)].map(([, code]) => code);
  expect(listed.sort()).toEqual([...DIAGNOSTIC_CODES].sort());
});

test("every class in the games' tables compiles", () => {
  const table = (path) => JSON.parse(read(`packages/importers/src/games/${path}.json`));
  const names = (rows) => Object.values(rows).map((row) => row.name ?? row);
  const classes = {
    MonkeyShinesGoodieClass: GOODIE_CLASSES,
    ToeeObjectClass: names(table('toee/records/object-fields').types),
    StarLancerCondition: names(table('starlancer/tables/conditions')),
    StarLancerShipClass: [
      ...names(table('starlancer/tables/ship-types')),
      ...names(table('starlancer/tables/names').markerKinds),
    ],
  };
  const lines = Object.entries(classes).map(
    ([type, words]) => `(${JSON.stringify(words)}) satisfies import('levelport/level').${type}[];`,
  );
  expect(complaintsOf(lines.join('\n'))).toBe('');
});

/** Keeps the first of each class and form, as the compiler need not see a thousand alike. */
function oneOfEachForm(parts) {
  const formOf = (part) =>
    JSON.stringify([part.class, part.role, part.properties], (_, value) =>
      typeof value === 'number' ? 0 : value,
    ).replace(/\d+/g, '');
  return [...new Map(parts.map((part) => [formOf(part), part])).values()];
}

/** Each level's classes and properties as literals, which must have no field beyond their types. */
async function claimsAbout(folder) {
  const claims = new Set();
  const claim = (value, type) => claims.add(`(${JSON.stringify(value)}) satisfies ${type};`);
  for (const found of (await search(folder)).levels) {
    const { level, close } = await found.load().catch(() => ({}));
    if (!level) continue;
    const type = `LevelOf<'${level.source.game}'>`;
    claim(level.properties, `${type}['properties']`);
    for (const { kind, properties, entities } of level.areas) {
      claim({ kind, properties }, `Partial<${type}['areas'][0]>`);
      for (const { role, class: name, properties } of oneOfEachForm(entities)) {
        claim({ role, class: name, properties }, `Partial<${type}['areas'][0]['entities'][0]>`);
      }
    }
    for (const list of ['materials', 'scripts']) {
      for (const { properties, syntaxTree } of oneOfEachForm(level[list])) {
        claim({ properties, syntaxTree }, `Partial<${type}['${list}'][0]>`);
      }
    }
    await close();
  }
  expect(claims.size).toBeGreaterThan(10);
  return ["import type { LevelOf } from 'levelport/level';", ...claims].join('\n');
}

test('the types are true of the samples', async () => {
  expect(complaintsOf(await claimsAbout(join(ROOT, 'samples')))).toBe('');
});

for (const data of [
  'dark-engine/fm',
  'monkey-shines',
  'quake3-relatives',
  'starlancer',
  'toee/falcons_hollow',
]) {
  describeWith({ data }, `the real files in ${data}`, () => {
    test('are as their types say', async () => {
      expect(complaintsOf(await claimsAbout(dataPath(data)))).toBe('');
    });
  });
}
