// Node's hooks for loading the TypeScript sources as they are.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const { transformSync } = createRequire(import.meta.url)('@swc/core');

const SWC = {
  sourceMaps: 'inline',
  inlineSourcesContent: false,
  jsc: { target: 'es2022', experimental: { keepImportAttributes: true } },
};

export function resolve(specifier, context, next) {
  const mayBeSource = /^[.#].*\.js$/.test(specifier) && context.parentURL?.endsWith('.ts');
  if (!mayBeSource) return next(specifier, context);
  return next(specifier.replace(/js$/, 'ts'), context).catch(() => next(specifier, context));
}

export function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const filename = fileURLToPath(url);
  const { code } = transformSync(readFileSync(filename, 'utf8'), { ...SWC, filename });
  return { format: 'module', source: code, shortCircuit: true };
}
