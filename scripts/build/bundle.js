import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { fromRoot, readManifest } from '../paths.js';

const { version, dependencies } = readManifest();

const SHARED = {
  absWorkingDir: fromRoot(),
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  sourcemap: true,
  logLevel: 'warning',
  external: Object.keys(dependencies),
};

/** Node 20 loads these two to six times as fast through `require` as through `import`. */
const REQUIRED = /^(jschardet|saxes|iconv-lite|commander)$/;

const DEFINE_REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

const asCommonJs = {
  name: 'as-commonjs',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: REQUIRED }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'required' } : { path, external: true },
    );
    onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `module.exports = require('${path}');`,
    }));
  },
};

/** They name Node's modules, or load WebAssembly, which would trip a user's bundler. */
export const BUILT_IN_FOR_BROWSERS = [
  '7z-wasm',
  '@gltf-transform/core',
  'property-graph',
  '@jsquash/jpeg',
  '@jsquash/png',
  '@jsquash/webp',
];

const NOTHING = 'data:text/javascript,';

export const FOR_BROWSERS = {
  ...SHARED,
  platform: 'browser',
  target: 'es2022',
  external: SHARED.external.filter((name) => !BUILT_IN_FOR_BROWSERS.includes(name)),
  // Those packages name these in branches that a browser never takes.
  alias: { fs: NOTHING, crypto: NOTHING, 'node:fs': NOTHING, 'node:path': NOTHING },
  define: { 'import.meta.url': 'self.location.href' },
};

/** Changes with any change to the source, so that a new build redoes what an old one wrote. */
function buildId() {
  const digest = createHash('sha1');
  for (const path of readdirSync(fromRoot('packages'), { recursive: true }).sort()) {
    const isSource = /\.(ts|js|json|css)$/.test(path) && !path.endsWith('.test.ts');
    if (isSource) digest.update(readFileSync(fromRoot(`packages/${path}`)));
  }
  return `${version}+${digest.digest('hex').slice(0, 12)}`;
}

/** Joins the workspaces into `dist/`, split at each `import()`. Dependencies stay outside. */
export async function bundle() {
  await Promise.all([
    build({
      ...SHARED,
      entryPoints: {
        index: 'index.ts',
        cli: 'packages/cli/src/cli.ts',
        worker: 'packages/cli/src/batch/worker.ts',
      },
      platform: 'node',
      target: 'node20',
      plugins: [asCommonJs],
      banner: { js: DEFINE_REQUIRE },
      splitting: true,
      define: { LEVELPORT_BUILD: JSON.stringify(buildId()) },
    }),
    build({
      ...FOR_BROWSERS,
      entryPoints: ['index.ts'],
      outdir: 'dist/browser',
      splitting: true,
      sourcemap: false,
    }),
    build({ ...FOR_BROWSERS, entryPoints: ['level.ts'] }),
  ]);
}
