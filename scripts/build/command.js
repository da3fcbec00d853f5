import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { fromRoot } from '../paths.js';
import { runNode } from '../run.js';
import { asScript, moduleBody } from './chunk-script.js';
import { FOR_NODE, readManifest } from './settings.js';

const CLI = 'packages/cli/src';
const CHUNKS = { ...FOR_NODE, outdir: 'dist/command', write: false };

/** Changes with any change to the source, so that a new build redoes what an old one wrote. */
function buildId() {
  const digest = createHash('sha1');
  for (const path of readdirSync(fromRoot('packages'), { recursive: true }).sort()) {
    const isSource = /\.(ts|js|json|css)$/.test(path) && !path.endsWith('.test.ts');
    if (isSource) digest.update(readFileSync(fromRoot(`packages/${path}`)));
  }
  return `${readManifest().version}+${digest.digest('hex').slice(0, 12)}`;
}

/** Has the launcher load sharp, as it can do so from bytecode. */
const sharpFromLauncher = {
  name: 'sharp-from-launcher',
  setup({ onLoad }) {
    onLoad({ filter: /require-sharp\.ts$/ }, () => ({
      contents: "export const requireSharp = () => __load('sharp');",
    }));
  },
};

/** esbuild takes a computed path for a pattern, and would bundle every file that fits it. */
const computedPathsLeftAlone = {
  name: 'computed-paths-left-alone',
  setup({ onLoad }) {
    onLoad({ filter: /\.cjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('require(`', 'require.call(null, `'),
    }));
  },
};

const bundleOwnCode = () =>
  build({
    ...CHUNKS,
    entryPoints: { main: `${CLI}/main.ts`, worker: `${CLI}/batch/worker.ts` },
    splitting: true,
    define: { LEVELPORT_BUILD: JSON.stringify(buildId()), 'import.meta.url': 'bundleUrl' },
    plugins: [sharpFromLauncher],
  });

/** The JavaScript alone. Its native half is required from where it is installed. */
const bundleSharp = () =>
  build({
    ...CHUNKS,
    stdin: { contents: "module.exports = require('sharp');", resolveDir: fromRoot() },
    outdir: undefined,
    outfile: 'dist/command/sharp.js',
    format: 'cjs',
    external: ['@img/sharp-*'],
    plugins: [computedPathsLeftAlone],
  });

/** Writes the launchers, and the chunks that they run. Only plain scripts can start from bytecode. */
export async function bundleCommand() {
  const [own, sharp, launchers] = await Promise.all([
    bundleOwnCode(),
    bundleSharp(),
    build({
      ...FOR_NODE,
      entryPoints: ['cli', 'worker', 'chunks'].map((name) => `${CLI}/launch/${name}.ts`),
      define: { BUNDLED_SHARP: JSON.stringify(readManifest('node_modules/sharp').version) },
    }),
  ]);
  mkdirSync(fromRoot(CHUNKS.outdir));
  for (const { path, text } of own.outputFiles) writeFileSync(path, asScript(moduleBody(text)));
  for (const { path, text } of sharp.outputFiles) {
    writeFileSync(path, asScript(`const module = {};\n${text}\nreturn module.exports;`));
  }
  runNode('scripts/build/bytecode.js');
  return [own, sharp, launchers];
}
