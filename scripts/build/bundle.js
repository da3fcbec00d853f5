import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { fromRoot } from '../paths.js';
import { runNode } from '../run.js';

const manifest = JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'));
const CLI = 'packages/cli/src';

const SHARED = {
  absWorkingDir: fromRoot(),
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  logLevel: 'warning',
  metafile: true,
};
const FOR_NODE = {
  ...SHARED,
  platform: 'node',
  target: 'node20',
  external: Object.keys(manifest.dependencies),
};

/** Bundled CommonJS libraries call `require`, which an ES module lacks. */
const DEFINE_REQUIRE =
  "import { createRequire as __createRequire } from 'node:module';" +
  'const require = __createRequire(import.meta.url);';

/** Changes with any change to the source, so that a new build redoes what an old one wrote. */
function buildId() {
  const digest = createHash('sha1');
  for (const path of readdirSync(fromRoot('packages'), { recursive: true }).sort()) {
    const isSource = /\.(ts|js|json|css)$/.test(path) && !path.endsWith('.test.ts');
    if (isSource) digest.update(readFileSync(fromRoot(`packages/${path}`)));
  }
  return `${manifest.version}+${digest.digest('hex').slice(0, 12)}`;
}

/** Keeps the work out of the commands' bundle, which reaches it through `launch/compiled.ts`. */
const workApart = {
  name: 'work-apart',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/run\/index\.js$/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { path: 'work', namespace: 'bundle' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'bundle' }, () => ({
      contents: "module.exports = loadBundle('work');",
    }));
  },
};

/** The command's two bundles are plain scripts, because only those can start from bytecode. */
async function bundleCommand() {
  const result = await build({
    ...FOR_NODE,
    entryPoints: { commands: `${CLI}/main.ts`, work: `${CLI}/run/index.ts` },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { LEVELPORT_BUILD: JSON.stringify(buildId()), 'import.meta.url': 'bundleUrl' },
    plugins: [workApart],
    // Names stay, for the stack traces in fault reports.
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    write: false,
  });
  for (const { path, text } of result.outputFiles) {
    // Such a script has no `import()`, and is read as one byte for each character.
    const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    writeFileSync(
      path,
      text
        .replace(/\bimport\((?=\s*"tinypool")/, 'importModule(')
        .replace(/[\x80-\uffff]/g, escaped),
    );
  }
  return result;
}

/** Writes the command, the library and the browser entry. Returns the paths of what went in. */
export async function bundle() {
  const launchers = ['cli', 'worker', 'compiled'].map((name) => `${CLI}/launch/${name}.ts`);
  const results = [
    await build({ ...FOR_NODE, entryPoints: launchers }),
    ...(await Promise.all([
      bundleCommand(),
      build({
        ...FOR_NODE,
        entryPoints: ['index.ts'],
        splitting: true,
        chunkNames: 'library/[name]-[hash]',
        banner: { js: DEFINE_REQUIRE },
      }),
      build({ ...SHARED, entryPoints: ['level.ts'], platform: 'browser', target: 'es2022' }),
    ])),
  ];
  runNode('scripts/build/bytecode.js');
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
