import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parseSync } from '@swc/core';

export const ROOT = new URL('../../', import.meta.url);

const GLOBALS = ['Buffer', 'console', 'process', 'require'];
const manifestOf = (name) =>
  JSON.parse(readFileSync(new URL(`packages/${name}/package.json`, ROOT), 'utf8'));

/** Paths from the root, one for each condition. Another package gives its name. */
function resolve(specifier, from) {
  if (isBuiltin(specifier)) return [specifier.replace(/^(node:)?/, 'node:')];
  if (specifier.startsWith('.')) {
    return [posix.join(posix.dirname(from), specifier).replace(/\.js$/, '.ts')];
  }
  if (specifier.startsWith('#')) {
    const name = from.split('/')[1];
    const targets = manifestOf(name).imports?.[specifier];
    if (!targets) return [specifier.slice(1)];
    return Object.values(targets).map((target) => posix.join('packages', name, target));
  }
  if (/^levelport\b/.test(specifier)) return [`${specifier.split('/')[1] ?? 'index'}.ts`];
  const [, name, part = ''] = /^@levelport\/([^/]+)(.*)/.exec(specifier) ?? [];
  if (!name) return [specifier];
  const { exports } = manifestOf(name);
  return [posix.join('packages', name, exports[`.${part}`] ?? exports['./*'].replace('/*', part))];
}

function nodesOf(node, found = []) {
  if (node.type) found.push(node);
  for (const field in node) {
    const child = node[field];
    if (typeof child !== 'object' || child === null) continue;
    const isName = (field === 'key' || field === 'property') && child.type === 'Identifier';
    if (!isName || node.object?.value === 'globalThis') nodesOf(child, found);
  }
  return found;
}

function specifierIn(node) {
  if (node.type === 'TsImportType') return node.argument.value;
  if (node.callee?.type !== 'Import') return node.source?.value;
  const { value, quasis } = node.arguments[0].expression;
  return quasis ? quasis.map(({ cooked }) => cooked).join('*') : value;
}

/** What a file leans on: all that it imports in any way, and the globals that have walls. */
export function usesOf(path, text) {
  const uses = nodesOf(parseSync(text, { syntax: 'typescript' })).flatMap((node) => {
    if (node.type === 'Identifier') return GLOBALS.includes(node.value) ? node.value : [];
    if (node.object?.value === 'process' && node.property) return `process.${node.property.value}`;
    const specifier = specifierIn(node);
    return specifier ? resolve(specifier, path) : [];
  });
  return [...new Set(uses)];
}
