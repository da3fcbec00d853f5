import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runCli } from '#test/support/cli.js';
import { readFiles, tempFolder } from '#test/support/folders.js';
import { moduleBody } from '../../scripts/build/chunk-script.js';

const SAMPLE = fileURLToPath(new URL('../../samples/quake3/court.pk3', import.meta.url));

/** Writes down each script that the launcher compiles, and whether V8 took its bytecode. */
const WATCH_SCRIPTS = `
  const vm = require('node:vm');
  vm.Script = class extends vm.Script {
    constructor(source, options) {
      super(source, options);
      const line = JSON.stringify([options.filename, this.cachedDataRejected === false]);
      require('node:fs').appendFileSync('scripts.log', line + '\\n');
    }
  };`;

const ANOTHER_SHARP = `
  const { createRequire } = require('node:module');
  const fromSharp = createRequire(createRequire(process.argv[1]).resolve('sharp'));
  const manifest = fromSharp('../package.json');
  const { version } = manifest;
  let reads = 0;
  // Only the launcher asks before sharp itself does.
  Object.defineProperty(manifest, 'version', { get: () => (reads++ ? version : '0.0.0') });`;

function launch(args, preload = '') {
  const cwd = tempFolder({ 'preload.cjs': WATCH_SCRIPTS + preload });
  const env = { ...process.env, NODE_OPTIONS: '--require ./preload.cjs' };
  const { status, stdout } = runCli(args, { cwd, env });
  expect(status).toBe(0);
  const log = readFileSync(join(cwd, 'scripts.log'), 'utf8').trim().split('\n');
  return { cwd, stdout, scripts: new Map(log.map((line) => JSON.parse(line))) };
}

const JPEG_THUMBNAIL = ['thumbnail', SAMPLE, '--view', 'eye', '--format', 'jpeg', '--size', '64'];
const namesOf = (scripts) => [...scripts.keys()].map((path) => basename(path));

test('--help shows examples, and loads no image or schema code', () => {
  const { stdout, scripts } = launch(['convert', '--help']);
  expect(stdout).toContain('Examples:');
  for (const path of scripts.keys()) {
    expect(readFileSync(path, 'utf8')).not.toMatch(/decodeWithSharp|node:zlib|schemaVersion/);
  }
});

test('a level is done from bytecode alone, sharp included', () => {
  const { scripts } = launch(JPEG_THUMBNAIL);
  expect(namesOf(scripts)).toContain('sharp.js');
  expect([...scripts].filter(([, tookBytecode]) => !tookBytecode)).toEqual([]);
});

test('another version of sharp is loaded as it is installed', () => {
  const [usual, other] = [launch(JPEG_THUMBNAIL), launch(JPEG_THUMBNAIL, ANOTHER_SHARP)];
  expect(namesOf(other.scripts)).not.toContain('sharp.js');
  expect(readFiles(join(other.cwd, 'out'))).toEqual(readFiles(join(usual.cwd, 'out')));
});

test.each(['var count = 0;', 'var count;'])(
  'the build refuses to share a changing `%s`',
  (line) => {
    const chunkWith = (body) =>
      `${line}\nfunction step() { ${body} }\nexport {\n  step,\n  count as n\n};`;
    expect(moduleBody(chunkWith('return count;'))).toContain('n: count');
    expect(() => moduleBody(chunkWith('count++;'))).toThrow(/"count"/);
  },
);
