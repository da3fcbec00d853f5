import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { flatLevel, levelFiles, spatialLevel } from '#test/builders/levels.js';
import { CLI, runCli } from '#test/support/cli.js';
import { readFiles, tempFolder, writeFiles } from '#test/support/folders.js';

async function collection(levels) {
  const cwd = tempFolder();
  for (const [folder, data] of Object.entries(levels))
    writeFiles(cwd, await levelFiles(`in/${folder}`, data));
  const run = (...args) => runCli(['convert', 'in', '--json', ...args], { cwd });
  const statuses = (...args) => run(...args).json.levels.map(({ status }) => status);
  return { cwd, run, statuses };
}

const many = (count, build) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`level-${index}`, build(index)]));

test('the output is the same whatever the jobs, the folder or the locale', async () => {
  const levels = many(4, (index) =>
    index % 2 ? spatialLevel() : flatLevel({ columns: 8 + index }),
  );
  const outputs = [];
  for (const [jobs, LC_ALL] of [
    ['1', 'C'],
    ['2', 'tr_TR.UTF-8'],
  ]) {
    const { cwd } = await collection(levels);
    const args = [
      'convert',
      join(cwd, 'in'),
      '--to',
      'json,tiled,tmj,png,gltf,html',
      '--jobs',
      jobs,
    ];
    expect(runCli(args, { cwd, env: { ...process.env, LC_ALL } }).status).toBe(0);
    outputs.push(readFiles(join(cwd, 'out')));
  }
  expect(Object.keys(outputs[1])).toEqual(Object.keys(outputs[0]));
  expect(
    Object.keys(outputs[0]).filter((path) => !outputs[0][path].equals(outputs[1][path])),
  ).toEqual([]);
});

test('a second run redoes only what has changed: input, output, options or assets', async () => {
  const { cwd, statuses } = await collection({ a: flatLevel(), b: flatLevel() });
  expect(statuses()).toEqual(['ok', 'ok']);
  expect(statuses()).toEqual(['up-to-date', 'up-to-date']);
  writeFiles(cwd, await levelFiles('in/b', flatLevel({ rows: 5 })));
  expect(statuses()).toEqual(['up-to-date', 'ok']);
  rmSync(join(cwd, 'in/b/images/colors.png'));
  expect(statuses()).toEqual(['up-to-date', 'ok']);
  rmSync(join(cwd, 'out/a/level/made/png'), { recursive: true });
  expect(statuses()).toEqual(['ok', 'up-to-date']);
  expect(statuses('--overlay')).toEqual(['ok', 'ok']);
  expect(statuses('--overlay', '--assets', 'in/a')).toEqual(['ok', 'ok']);
  expect(statuses('--overlay', '--assets', 'in/a', '--force')).toEqual(['ok', 'ok']);
});

test.each([
  ['nothing else', {}],
  ['a file that is no level', { 'game/saves/slot.dat': 'one' }],
])("a game's folder with %s is redone for a new pack alone", (_, others) => {
  const cwd = tempFolder();
  const pack = readFileSync(new URL('../../samples/quake3/court.pk3', import.meta.url));
  writeFiles(cwd, { 'game/pak0.pk3': pack, ...others });
  const status = () =>
    runCli(['convert', 'game', '--to', 'json', '--json'], { cwd }).json.levels[0].status;
  expect(status()).toBe('ok');
  for (const path of Object.keys(others)) writeFiles(cwd, { [path]: 'another' });
  expect(status()).toBe('up-to-date');
  writeFiles(cwd, { 'game/pak1.pk3': pack });
  expect(status()).toBe('ok');
});

test('a level that is up to date still tells its warnings, until the missing file turns up', async () => {
  const { cwd, run } = await collection({ a: flatLevel() });
  const image = { 'in/a/images/colors.png': readFiles(cwd)['in/a/images/colors.png'] };
  rmSync(join(cwd, 'in/a/images/colors.png'));
  const { diagnostics } = run().json.levels[0];
  expect(diagnostics[0].code).toBe('missing-file');
  expect(run().json.levels).toMatchObject([{ status: 'up-to-date', diagnostics }]);
  writeFiles(cwd, image);
  expect(run().json.levels).toMatchObject([{ status: 'ok', diagnostics: [] }]);
});

test('sources of one name never collide, also where they differ only in case', async () => {
  const { cwd } = await collection({ one: flatLevel(), two: flatLevel({ id: 'MADE' }) });
  const { json } = runCli(['thumbnail', 'in/one', 'in/two', '--json'], { cwd });
  expect(json.levels.map(({ files }) => files)).toEqual([
    ['out/level/made.png'],
    ['out/level/MADE-2.png'],
  ]);
});

test('a level that fails costs only itself', async () => {
  const { cwd, run } = await collection({ a: flatLevel(), b: spatialLevel(), c: flatLevel() });
  rmSync(join(cwd, 'in/b/meshes'), { recursive: true });
  const { status, json } = run();
  expect([status, ...json.levels.map((level) => level.status)]).toEqual([1, 'ok', 'failed', 'ok']);
});

const tiny = () => {
  const data = flatLevel();
  data.level.areas[0].viewBounds = { x: 0, y: 0, width: 1, height: 1 };
  return data;
};

/** Thousands of see-through layers over a billion pixels: hours of work from a small file. */
const endless = () => {
  const data = flatLevel();
  const [area] = data.level.areas;
  area.layers.push(
    ...Array.from({ length: 2000 }, (_, index) => ({
      ...area.layers[0],
      id: `${index}`,
      opacity: 0.5,
    })),
  );
  return data;
};
const ENDLESS_OPTIONS = ['--to', 'png', '--scale', '300', '--jobs', '1'];

test('a level that hangs costs only itself', async () => {
  const { cwd, run } = await collection({ a: endless(), b: tiny() });
  expect(run(...ENDLESS_OPTIONS, '--timeout', '5').json.levels).toMatchObject([
    { status: 'failed', diagnostics: [{ code: 'timed-out' }] },
    { status: 'ok' },
  ]);
  expect(readdirSync(join(cwd, 'out/.levelport/staging'))).toEqual([]);
});

test('a single level is held to the limits too', async () => {
  const { run } = await collection({ a: endless() });
  expect(run(...ENDLESS_OPTIONS, '--timeout', '1').json.levels).toMatchObject([
    { status: 'failed', diagnostics: [{ code: 'timed-out' }] },
  ]);
});

let vast: Awaited<ReturnType<typeof collection>>;

test.each(['1', '2'])(
  "with %s jobs, a level that exhausts its worker's memory costs only itself",
  async (jobs) => {
    vast ??= await collection({
      a: flatLevel({ columns: 4000, rows: 4000 }),
      b: tiny(),
      c: tiny(),
    });
    const run = (...args) => vast.run(...args, '-o', `out-${jobs}`);
    expect(run('--to', 'json', '--jobs', jobs, '--max-memory', '32').json.levels).toMatchObject([
      { diagnostics: [{ code: 'out-of-memory' }] },
      { status: 'ok' },
      { status: 'ok' },
    ]);
  },
);

test.each([
  ['the search', 'search', 'process.exit()', 'internal-error'],
  ['a level', 'runJob', 'process.exit()', 'internal-error'],
  ['a level, of a full heap', 'runJob', 'for (const all = []; ; ) all.push({})', 'out-of-memory'],
])('a worker that dies during %s is reported', async (_, call, death, code) => {
  const { cwd } = await collection({ a: flatLevel() });
  writeFiles(cwd, {
    'die.cjs': `
      const port = require('node:worker_threads').parentPort ?? {};
      const { on } = port;
      port.on = (event, answer) => on.call(port, event, (message) => {
        if (message.name === '${call}') { ${death} }
        answer(message);
      });`,
  });
  const env = { ...process.env, NODE_OPTIONS: '--require ./die.cjs --max-old-space-size=40' };
  const { status, stderr } = runCli(['check', 'in'], { cwd, env, timeout: 60_000 });
  expect([status, stderr]).toEqual([1, expect.stringContaining(`[${code}]`)]);
});

async function stopAtFirstLevel(cwd, args, signal) {
  const child = spawn(process.execPath, [CLI, 'convert', 'in', ...args], { cwd });
  await once(child.stderr, 'data');
  child.kill(signal);
  return (await once(child, 'exit'))[1];
}

test('Ctrl-C stops a run that has hours to go', async () => {
  const { cwd } = await collection({ a: tiny(), b: endless() });
  expect(await stopAtFirstLevel(cwd, ENDLESS_OPTIONS, 'SIGINT')).toBe('SIGINT');
});

test('a run that is killed and started again ends as an unbroken one does', async () => {
  const { cwd, run, statuses } = await collection(
    many(12, (index) => flatLevel({ columns: 100 + index, rows: 60 })),
  );
  expect(await stopAtFirstLevel(cwd, [], 'SIGKILL')).toBe('SIGKILL');
  expect(new Set(statuses())).toEqual(new Set(['up-to-date', 'ok']));
  run('-o', 'unbroken');
  expect(readFiles(join(cwd, 'out'))).toEqual(readFiles(join(cwd, 'unbroken')));
  expect(readdirSync(join(cwd, 'out/.levelport/staging'))).toEqual([]);
});

test('warnings of one kind are grouped in the summary', async () => {
  const { cwd } = await collection(many(9, () => flatLevel()));
  const { stderr } = runCli(['thumbnail', 'in', '--view', 'cover'], { cwd });
  expect(stderr.match(/^warning:/gm)).toHaveLength(3);
  expect(stderr).toMatch(/6 more warnings.*\n9 levels drawn, 9 warnings, 9 files in out/);
});
