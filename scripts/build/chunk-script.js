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

/**
 * The body of a function that does what one of esbuild's ES modules does. Imports become constants,
 * which are quicker to use than the getters of its CommonJS, so an export must never be reassigned.
 */
export function moduleBody(text) {
  return text
    .replace(IMPORT, (_, names, path) =>
      names ? `const ${names.replaceAll(' as ', ': ')} = __load(${path});` : `__load(${path});`,
    )
    .replace(/\bimport\((?="[^"]+"\))/g, '__loadLater(')
    .replace(EXPORT, (_, names) => `return ${names.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')};`);
}
