import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fromRoot, readManifest } from '../paths.js';
import { BUILT_IN_FOR_BROWSERS } from './bundle.js';

/** These reach the bundle through generated files. */
export const GENERATED_FROM = ['@fontsource/inter', 'ajv', 'three'];

/** A package of WebAssembly has the licences of what it was compiled from, beside its own. */
const LICENCE_FILE = /^(codec[\\/])?(unrar)?licen[sc]e/i;

export function noticeOf(folder) {
  const { name, version, license, author } = readManifest(folder);
  const texts = readdirSync(fromRoot(folder), { recursive: true })
    .filter((path) => LICENCE_FILE.test(path))
    .sort()
    .map((path) => readFileSync(fromRoot(`${folder}/${path}`), 'utf8').trim());
  if (texts.length === 0) texts.push(`By ${author.name ?? author}. It has no licence file.`);
  return `## ${name} ${version} (${license})\n\n\`\`\`text\n${texts.join('\n\n')}\n\`\`\`\n`;
}

/** Writes the licence of every package that is part of the bundle. */
export function writeNotices() {
  const names = [...GENERATED_FROM, ...BUILT_IN_FOR_BROWSERS];
  const notices = names.map((name) => noticeOf(`node_modules/${name}`));
  writeFileSync(
    fromRoot('dist/THIRD-PARTY-NOTICES.md'),
    ['# Code and type bundled with levelport\n', ...notices].join('\n'),
  );
}
