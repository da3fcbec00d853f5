import { transformSync } from 'esbuild';

const IMPORT = /^import (?:(?:\* as )?(\w+|\{[^}]*\}) from )?(".+");$/gm;
const EXPORT = /^export (\{[^}]*\});$/m;

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A function for `launch/chunks.ts` to call, in ASCII because it is read as one byte a character. */
export function asScript(body) {
  const wrapped = `(function (__load, __loadLater, require, bundleUrl) {"use strict";\n${body}\n})`;
  // Names stay, for the stack traces in fault reports.
  const options = { minifyWhitespace: true, lineLimit: 200, legalComments: 'none' };
  return transformSync(wrapped, options).code.replace(/[\x80-\uffff]/g, escaped);
}

/** A reassigned export would go stale in its importers without a word, so the build refuses it. */
function refuseReassignedExports(text) {
  const locals = [...(EXPORT.exec(text)?.[1] ?? '').matchAll(/[{,]\s*([\w$]+)/g)];
  const exported = new Set(locals.map(([, name]) => name));
  const asConstants = text.replace(/^var ([\w$]+)( =|;)/gm, (declaration, name, rest) =>
    exported.has(name) ? `const ${name} =${rest === ';' ? ' undefined;' : ''}` : declaration,
  );
  transformSync(asConstants, {
    logLevel: 'silent',
    logOverride: { 'assign-to-constant': 'error' },
  });
}

/**
 * The body of a function that does what one of esbuild's ES modules does. Imports become constants,
 * which are quicker to use than the getters of its CommonJS.
 */
export function moduleBody(text) {
  refuseReassignedExports(text);
  return text
    .replace(IMPORT, (_, names, path) =>
      names ? `const ${names.replaceAll(' as ', ': ')} = __load(${path});` : `__load(${path});`,
    )
    .replace(/\bimport\((?="[^"]+"\))/g, '__loadLater(')
    .replace(EXPORT, (_, names) => `return ${names.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')};`);
}
