import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { fromRoot } from '../paths.js';
import { runNode } from '../run.js';

const EMITTED = 'dist/all-types';

/** A path among the declarations, for a specifier that is relative or names a workspace. */
function declarationOf(specifier, importer) {
  const [, workspace, part = ''] = /^@levelport\/([^/]+)(\/.+)?$/.exec(specifier) ?? [];
  if (workspace) {
    const { exports } = JSON.parse(
      readFileSync(fromRoot(`packages/${workspace}/package.json`), 'utf8'),
    );
    const source = exports[`.${part}`] ?? exports['./*'].replace('/*', part);
    return posix.join('packages', workspace, source).replace(/\.ts$/, '.d.ts');
  }
  if (!specifier.startsWith('.')) return undefined;
  return posix.join(posix.dirname(importer), specifier).replace(/\.js$/, '.d.ts');
}

/** Copies a declaration and those it imports. Users have no workspaces, so paths become relative. */
function publish(path) {
  const target = fromRoot(`dist/types/${path}`);
  if (existsSync(target)) return;
  const imported = [];
  const text = readFileSync(fromRoot(`${EMITTED}/${path}`), 'utf8').replace(
    /(from |import\()['"]([^'"]+)['"]/g,
    (whole, keyword, specifier) => {
      const found = declarationOf(specifier, path);
      if (!found) return whole;
      imported.push(found);
      return `${keyword}'./${posix.relative(posix.dirname(path), found).replace(/\.d\.ts$/, '.js')}'`;
    },
  );
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, text);
  imported.forEach(publish);
}

export function writeTypes() {
  runNode(
    'node_modules/typescript/bin/tsc',
    '--declaration',
    '--emitDeclarationOnly',
    '--stripInternal',
    '--outDir',
    EMITTED,
  );
  publish('index.d.ts');
  publish('level.d.ts');
  rmSync(fromRoot(EMITTED), { recursive: true });
}
