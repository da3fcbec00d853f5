// Installs levelport into an empty project, from `npm pack` and from a git URL, and uses it there
// as a command and as a typed library. Name `tarball` or `git` to try only that route.
import { deepStrictEqual, ok } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fromRoot } from './paths.js';

const PROGRAM = `
import { exportLevel, findLevels } from 'levelport';
import type { Level } from 'levelport/level';

for await (const found of findLevels('samples/monkey-shines')) {
  const loaded = await found.load();
  const level: Level = loaded.level;
  // @ts-expect-error A level's title is text, which shows that the types were found.
  level.title satisfies number;
  await exportLevel(loaded, 'json', 'from-library');
  await loaded.close();
}
`;

const node = (cwd, ...args) =>
  execFileSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, '--loglevel=error', ...args);

const ROUTES = {
  tarball: (scratch) =>
    join(scratch, npm(fromRoot(), 'pack', '--pack-destination', scratch).trim().split('\n').at(-1)),
  git: () => `git+${pathToFileURL(fromRoot())}`,
};

function prove(route, scratch) {
  const project = join(scratch, 'project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module", "private": true }');
  cpSync(fromRoot('samples'), join(project, 'samples'), { recursive: true });
  npm(project, 'install', '--no-audit', '--no-fund', ROUTES[route](scratch));

  const command = [
    'exec',
    '--no',
    '--',
    'levelport',
    'convert',
    'samples',
    '--to',
    'json,png,html',
  ];
  const { levels } = JSON.parse(npm(project, ...command, '--json', '--quiet'));
  deepStrictEqual([...new Set(levels.map(({ status }) => status))], ['ok']);

  writeFileSync(join(project, 'program.ts'), PROGRAM);
  node(
    project,
    fromRoot('node_modules/typescript/bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'program.ts',
  );
  node(project, 'program.js');
  ok(existsSync(join(project, 'from-library/level.json')));
  console.log(
    `Installed from ${route}: the command converted ${levels.length} levels, and the library works.`,
  );
}

for (const route of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROUTES)) {
  const scratch = mkdtempSync(join(tmpdir(), 'levelport-install-'));
  try {
    prove(route, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
