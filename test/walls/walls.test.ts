import { readdirSync, readFileSync } from 'node:fs';
import { ROOT, usesOf } from './read-source.js';
import { breachesOf, circlesOf } from './walls.js';

const usesIn = (files) => new Map(files.map(([path, text]) => [path, usesOf(path, text)]));

describe('the source', () => {
  const paths = readdirSync(new URL('packages', ROOT), { recursive: true })
    .map((path) => `packages/${path.replaceAll('\\', '/')}`)
    .filter((path) => /^packages\/[^/]+\/src\/.*(?<!\.test|\.d)\.ts$/.test(path));
  const uses = usesIn(
    ['index.ts', 'level.ts', ...paths].map((path) => [
      path,
      readFileSync(new URL(path, ROOT), 'utf8'),
    ]),
  );

  test('is read', () => expect(uses.get('index.ts')).toContain('packages/core/src/index.ts'));
  test('keeps within the walls', () => expect(breachesOf(uses)).toEqual([]));
  test('has no circle of imports', () => expect(circlesOf(uses)).toEqual([]));
});

const CORE = 'packages/core/src/new.ts';
const GAME = 'packages/importers/src/games/new/index.ts';
const SEARCH = 'packages/importers/src/search/new.ts';
const FORMAT = 'packages/exporters/src/formats/new/index.ts';
const PLAN = 'packages/exporters/src/plan/new.ts';
const PAGE = 'packages/web/src/new.ts';
const DISK = 'packages/core/src/node/new.ts';

const WAYS_TO_IMPORT = [
  (from) => `import { a } from '${from}';`,
  (from) => `import '${from}';`,
  (from) => `import type { A } from '${from}';`,
  (from) => `export * from '${from}';`,
  (from) => `export { a } from '${from}';`,
  (from) => `const load = () => import('${from}');`,
  (from) => `const load = () => import(\`${from}\`);`,
  (from) => `type A = import('${from}').A;`,
];

const breachesIn = (file, text) => breachesOf(usesIn([[file, text]])).join('\n');

test.each([
  [CORE, '@levelport/importers', 'Core stands alone'],
  [CORE, '../../exporters/src/index.js', 'Core stands alone'],
  [CORE, '../../../index.js', 'Core stands alone'],
  [GAME, '@levelport/exporters/plan', 'meet only'],
  [GAME, '../../../../exporters/src/options.js', 'meet only'],
  [GAME, 'levelport', 'meet only'],
  [FORMAT, '../../../../importers/src/importer.js', 'meet only'],
  [FORMAT, '../../../../cli/src/main.js', 'nothing of the command'],
  ['index.ts', './packages/cli/src/main.js', 'nothing of the command'],
  [PAGE, '@levelport/core', 'The page'],
  [PAGE, '../../exporters/src/batch.js', 'The page'],
  ['index.ts', './packages/web/src/messages.js', 'The page'],
  [GAME, '../tiled/load.js', 'A game'],
  [GAME, '@levelport/importers/games/toee', 'A game'],
  ['packages/importers/src/games/tiled/load.ts', '../new/index.js', 'A game'],
  [SEARCH, '../games/new/index.js', 'A game'],
  [FORMAT, '../png/index.js', 'A format'],
  [PLAN, '../formats/new/index.js', 'A format'],
  ['packages/cli/src/new.ts', '@levelport/exporters/formats/png', 'A format'],
  [GAME, 'node:fs', 'Node'],
  [CORE, 'fs/promises', 'Node'],
  [FORMAT, 'sharp', 'Node'],
  [SEARCH, '@levelport/core/node', 'Node'],
  [CORE, './host/node.js', 'Node'],
])('%s may not import %s, in any way', (file, specifier, wall) => {
  for (const way of WAYS_TO_IMPORT) expect(breachesIn(file, way(specifier))).toContain(wall);
});

test.each([
  [GAME, 'console.log(1)', 'prints'],
  [DISK, 'process.exit(1)', 'exits'],
  [DISK, 'process.stderr.write("")', 'prints'],
  [FORMAT, 'Buffer.from("")', 'Node'],
  [CORE, 'let bytes: Buffer', 'Node'],
  [CORE, 'globalThis.process.env', 'Node'],
])('%s may not say %s', (file, text, wall) => expect(breachesIn(file, text)).toContain(wall));

test.each([
  [GAME, "import '@levelport/core'; import './records/map.js'; import '../../shared/files.js';"],
  [GAME, "// import 'node:fs'\nconst step = { process: 'Buffer' }; step.process;"],
  ['packages/importers/src/importers.ts', "import './games/new/index.js';"],
  [CORE, "import '#host';"],
  [PAGE, "import 'levelport'; import './messages.js';"],
  [DISK, "import 'node:fs'; Buffer.from(process.cwd());"],
])('%s may say %s', (file, text) => expect(breachesIn(file, text)).toBe(''));

test('a circle is found, whichever way it is closed', () => {
  for (const way of WAYS_TO_IMPORT) {
    const files = [
      ['a.ts', "import './b.js';"],
      ['b.ts', way('./a.js')],
    ];
    expect(circlesOf(usesIn(files))).toEqual(['a.ts > b.ts > a.ts']);
  }
});
