// The command is built as many small scripts, each with its bytecode. Finding, parsing and compiling
// modules would otherwise be a fifth of converting one level.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require('node:fs') as typeof import('node:fs');
const { fileURLToPath } = require('node:url') as typeof import('node:url');
const { Script } = require('node:vm') as typeof import('node:vm');

/** The version of sharp whose JavaScript is among the chunks. The build defines it. */
declare const BUNDLED_SHARP: string;

const FOLDER = fileURLToPath(new URL('command/', import.meta.url));
const ENGINE = `${process.versions.v8}-${process.platform}-${process.arch}`;

const loaded = new Map<string, unknown>();

/** Bytecode fits only the engine that made it. Any other compiles the source, as is usual. */
export const bytecodeFileOf = (chunk: string) => `${FOLDER}${chunk}.${ENGINE}.bytecode`;

export function compileChunk(chunk: string, cachedData?: Buffer) {
  const filename = FOLDER + chunk;
  return new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
}

/** `scripts/build/chunk-script.js` writes the function that takes these arguments. */
function run(chunk: string, ownRequire = require): unknown {
  const file = bytecodeFileOf(chunk);
  const script = compileChunk(chunk, existsSync(file) ? readFileSync(file) : undefined);
  return script.runInThisContext()(load, loadLater, ownRequire, import.meta.url);
}

/** The native half is always the installed one, and fits only the JavaScript of its own version. */
function loadSharp(): unknown {
  const fromSharp = createRequire(require.resolve('sharp'));
  const fits = fromSharp('../package.json').version === BUNDLED_SHARP;
  return fits ? run('sharp.js', fromSharp) : require('sharp');
}

/** The exports of a chunk such as `./main.js`, of one of Node's modules, or of a dependency. */
export function load<Exports>(name: string): Exports {
  if (name === 'sharp' && !loaded.has(name)) loaded.set(name, loadSharp());
  if (name.startsWith('./') && !loaded.has(name)) loaded.set(name, run(name.slice(2)));
  return (loaded.get(name) ?? require(name)) as Exports;
}

/** A script has no `import()` of its own. */
const loadLater = async (name: string) => (name.startsWith('./') ? load(name) : import(name));
