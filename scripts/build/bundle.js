import { build } from 'esbuild';
import { bundleCommand } from './command.js';
import { FOR_NODE, SHARED } from './settings.js';

/** Bundled CommonJS libraries call `require`, which an ES module lacks. */
const DEFINE_REQUIRE =
  "import { createRequire as __createRequire } from 'node:module';" +
  'const require = __createRequire(import.meta.url);';

/** Writes the command, the library and the browser entry. Returns the paths of what went in. */
export async function bundle() {
  const results = await Promise.all([
    bundleCommand(),
    build({
      ...FOR_NODE,
      entryPoints: ['index.ts'],
      splitting: true,
      chunkNames: 'library/[name]-[hash]',
      banner: { js: DEFINE_REQUIRE },
    }),
    build({ ...SHARED, entryPoints: ['level.ts'], platform: 'browser', target: 'es2022' }),
  ]);
  return results.flat().flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
