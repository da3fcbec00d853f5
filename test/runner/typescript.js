// The hooks with which Node runs our TypeScript, once `node --import` has been given register.js.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transformSync } from '@swc/core';

const TESTS = new URL('..', import.meta.url).href;
const isTypeScript = (url) => /\.ts(\?|$)/.test(url);

/** TypeScript names `a.ts` as `a.js`. `#test/` is the same folder from every package. */
export async function resolve(specifier, context, next) {
  if (!isTypeScript(context.parentURL) || !/^[.#].*\.js$/.test(specifier)) return next(specifier);
  const path = specifier.replace('#test/', TESTS);
  return next(path.replace(/js$/, 'ts')).catch(() => next(path));
}

/** Under hooks, each `import()` is a call to another thread, and the product makes thousands. */
const rememberImports = (code) =>
  code.replace(/\bimport\(('[^']+')\)/g, '(import.meta[$1] ??= import($1))');

export function load(url, _context, next) {
  if (!isTypeScript(url)) return next(url);
  const filename = fileURLToPath(url);
  const { code } = transformSync(readFileSync(filename, 'utf8'), {
    filename,
    sourceMaps: 'inline',
    jsc: { target: 'es2022', experimental: { keepImportAttributes: true } },
  });
  const source = url.startsWith(TESTS) ? code : rememberImports(code);
  return { format: 'module', source, shortCircuit: true };
}
