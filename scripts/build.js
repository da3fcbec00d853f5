import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { generateSources } from './generate/index.js';
import { fromRoot } from './paths.js';

const manifest = JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'));

/** Bundled CommonJS libraries call `require`, which an ES module lacks. */
const DEFINE_REQUIRE =
  "import { createRequire as __createRequire } from 'node:module';" +
  'const require = __createRequire(import.meta.url);';

await generateSources();
rmSync(fromRoot('dist'), { recursive: true, force: true });
await build({
  absWorkingDir: fromRoot(),
  entryPoints: { cli: 'packages/cli/src/main.ts', index: 'index.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys(manifest.dependencies),
  banner: { js: DEFINE_REQUIRE },
  logLevel: 'warning',
});
