import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require('node:fs') as typeof import('node:fs');
const { fileURLToPath } = require('node:url') as typeof import('node:url');
const { Script } = require('node:vm') as typeof import('node:vm');

/** `commands` holds only the options and the help; `work` holds all else. */
interface Bundles {
  commands: typeof import('../main.js');
  work: typeof import('../run/index.js');
}

const fileBeside = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** Bytecode fits only the engine that made it. Any other compiles the source, as is usual. */
export const bytecodeFileOf = (name: keyof Bundles) =>
  fileBeside(`${name}.${process.versions.v8}-${process.platform}-${process.arch}.bytecode`);

export function compileBundle(name: keyof Bundles, cachedData?: Buffer) {
  const filename = fileBeside(`${name}.cjs`);
  const parameters = 'module, require, bundleUrl, importModule, loadBundle';
  return new Script(`(function (${parameters}) {${readFileSync(filename, 'latin1')}\n})`, {
    filename,
    cachedData,
  });
}

/**
 * Runs one of the command's bundles from the bytecode that the build left beside it. Finding,
 * parsing and compiling modules would otherwise be a fifth of converting one level.
 */
export function loadBundle<Name extends keyof Bundles>(name: Name): Bundles[Name] {
  const file = bytecodeFileOf(name);
  const script = compileBundle(name, existsSync(file) ? readFileSync(file) : undefined);
  const module = { exports: {} };
  const importModule = (specifier: string) => import(specifier);
  script.runInThisContext()(module, require, import.meta.url, importModule, loadBundle);
  return module.exports as Bundles[Name];
}
