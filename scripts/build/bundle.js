import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { fromRoot } from '../paths.js';

const manifest = JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'));

/** Bundled CommonJS libraries call `require`, which an ES module lacks. */
const DEFINE_REQUIRE =
  "import { createRequire as __createRequire } from 'node:module';" +
  'const require = __createRequire(import.meta.url);';

/** An `import` of one of Node's modules runs all its lazy getters, and so loads much that is unused. */
const requireBuiltIns = {
  name: 'require-built-ins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'built-in', sideEffects: false } : undefined,
    );
    onLoad({ filter: /./, namespace: 'built-in' }, ({ path }) => ({
      contents: `module.exports = require('${path}');`,
    }));
  },
};

/** Changes with any change to the source, so that a new build redoes what an old one wrote. */
function buildId() {
  const digest = createHash('sha1');
  for (const path of readdirSync(fromRoot('packages'), { recursive: true }).sort()) {
    const isSource = /\.(ts|js|json|css)$/.test(path) && !path.endsWith('.test.ts');
    if (isSource) digest.update(readFileSync(fromRoot(`packages/${path}`)));
  }
  return `${manifest.version}+${digest.digest('hex').slice(0, 12)}`;
}

/** Writes the command, the library and the browser entry. Returns the paths of what went in. */
export async function bundle() {
  const shared = {
    absWorkingDir: fromRoot(),
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    logLevel: 'warning',
  };
  const [{ metafile }] = await Promise.all([
    build({
      ...shared,
      entryPoints: {
        cli: 'packages/cli/src/main.ts',
        worker: 'packages/cli/src/worker.ts',
        index: 'index.ts',
      },
      splitting: true,
      platform: 'node',
      target: 'node20',
      external: Object.keys(manifest.dependencies),
      banner: { js: DEFINE_REQUIRE },
      define: { LEVELPORT_BUILD: JSON.stringify(buildId()) },
      plugins: [requireBuiltIns],
      // Names stay, for the stack traces in fault reports.
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
      metafile: true,
    }),
    build({ ...shared, entryPoints: ['level.ts'], platform: 'browser', target: 'es2022' }),
  ]);
  return Object.keys(metafile.inputs);
}
