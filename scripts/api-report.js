// Prints the public surface: each command's options, and the declarations that the library's
// exports lead to. With --write it replaces the checked-in report, which a test compares.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseArgs } from 'node:util';
import { writeTypes } from './build/types.js';
import { fromRoot } from './paths.js';

const helpOf = (...command) =>
  execFileSync(process.execPath, [fromRoot('dist/cli.js'), ...command, '--help'], {
    encoding: 'utf8',
  });

function commandLines() {
  const commands = [
    ...helpOf()
      .split('Commands:')[1]
      .split('\n\n')[0]
      .matchAll(/^ {2}(\w+ .*?) {2}/gm),
  ].map(([, usage]) => usage);
  return commands
    .filter((usage) => !usage.startsWith('help'))
    .flatMap((usage) => {
      const options = helpOf(usage.split(' ')[0]).matchAll(/^ {2}(-.*?) {2}/gm);
      return [usage, ...[...options].map(([, option]) => `  ${option}`).sort()];
    });
}

const { values: flags } = parseArgs({
  options: {
    write: { type: 'boolean' },
    types: { type: 'string', default: fromRoot('dist/types') },
  },
});

const read = (file) =>
  readFileSync(join(flags.types, file), 'utf8').replace(
    /^ *(\/\*\*[\s\S]*?\*\/|#private;|private .*)\n/gm,
    '',
  );
const resolve = (from, specifier) =>
  posix.join(posix.dirname(from), specifier).replace(/\.js$/, '.d.ts');
const namesIn = (list) =>
  list
    .split(',')
    .map((name) => name.replace('type ', '').trim())
    .filter(Boolean);

/** The statements of a declaration file that start at the margin. */
const statementsOf = (file) => read(file).split(/^(?=[a-z])/m);
const declaredName = (statement) =>
  /^(?:export )?(?:declare )?(?:abstract )?(?:interface|type|class|function|const) (\w+)/.exec(
    statement,
  )?.[1];

function exportedNames(file) {
  return statementsOf(file).flatMap((statement) => {
    const all = /^export (?:type )?\* from '(.*)'/.exec(statement);
    if (all) return exportedNames(resolve(file, all[1]));
    const listed = /^export (?:type )?\{([^}]*)\}/.exec(statement);
    return listed
      ? namesIn(listed[1])
      : statement.startsWith('export')
        ? declaredName(statement)
        : [];
  });
}

/** Where a name that is in scope in `file` is declared, as `[file, text]`. */
function lookUp(file, name) {
  const overloads = statementsOf(file).filter((statement) => declaredName(statement) === name);
  if (overloads.length > 0) return [file, overloads.join('')];
  for (const statement of statementsOf(file)) {
    const [, names, specifier] =
      /^(?:import|export) (?:type )?(?:\{([^}]*)\}|\*) from '(\..*)'/.exec(statement) ?? [];
    if (!specifier) continue;
    const next = resolve(file, specifier);
    if ((names === undefined ? exportedNames(next) : namesIn(names)).includes(name))
      return lookUp(next, name);
  }
}

function declarationsFrom(entries) {
  const found = new Map();
  const asked = new Set();
  const visit = (file, name) => {
    if (asked.has(`${file} ${name}`)) return;
    asked.add(`${file} ${name}`);
    const [home, text] = lookUp(file, name) ?? [];
    if (!text) return;
    found.set(
      `${name} ${home}`,
      text
        .replace(/^(export )?(declare )?/gm, '')
        .replace(/import\('[^']*'\)\./g, '')
        .trim(),
    );
    for (const [word] of text.matchAll(/\b[A-Z]\w+/g)) visit(home, word);
  };
  for (const entry of entries) for (const name of exportedNames(entry)) visit(entry, name);
  return [...found.keys()].sort().map((key) => found.get(key));
}

if (!existsSync(flags.types)) writeTypes(flags.types);
const block = (language, lines) => `\`\`\`${language}\n${lines.join('\n')}\n\`\`\``;
const report = `# API report

Written by \`npm run api-report\`, and compared by a test. It shows each change for review.
A program that follows the manual of the last release keeps working; a change that breaks one needs a
gain for users, and its upgrade step in the changelog. All else may change.

## Commands

${block('text', commandLines())}

## Exports of \`levelport\`

${block('text', exportedNames('index.d.ts').sort())}

## Exports of \`levelport/level\`

${block('text', exportedNames('level.d.ts').sort())}

## Declarations

${block('ts', declarationsFrom(['index.d.ts', 'level.d.ts']))}
`;
if (flags.write) writeFileSync(fromRoot('docs/api-report.md'), report);
else process.stdout.write(report);
