import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LIMITS } from '@levelport/core';
import { runCli } from '#test/support/cli.js';
import { tempFolder } from '#test/support/folders.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const filesBelow = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => path.endsWith(ending))
    .map((path) => join(folder, path));

const PAGES = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...filesBelow('docs', '.md')];

/** An empty project that has levelport installed and the samples at hand. */
function newProject() {
  const cwd = tempFolder();
  cpSync(join(ROOT, 'samples'), join(cwd, 'samples'), { recursive: true });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/levelport'), 'junction');
  return cwd;
}

const blocksOf = (text) =>
  [...text.matchAll(/^```(\w*) ?(.*)\n([\s\S]*?)^```/gm)].map(([, language, fileName, body]) => ({
    language,
    fileName,
    body,
  }));

/** What is wrong with one command of the manual. It must succeed, do something, and give no warning that its page does not quote. */
function faultsOfCommand(line, cwd, isRunnable) {
  const words = line.replace(/\s+#.*/, '').match(/"[^"]*"|'[^']*'|\S+/g);
  const args = words.slice(1).map((word) => word.replace(/^["']|["']$/g, ''));
  const run = runCli([...args, '--json'], { cwd });
  // A command in a block of text needs the reader's own files, but must still be well formed.
  if (!isRunnable && run.status !== 2) return [];
  if (run.status !== 0) return [`${line}: status ${run.status} ${run.stderr}`];
  const { levels = [], sources = [], files = [], readings = [], diagnostics } = run.json;
  const written = [
    ...levels.flatMap((level) => level.files),
    ...files.filter((file) => !file.path),
  ];
  const said = [...diagnostics, ...levels.flatMap((level) => level.diagnostics)];
  return [
    ...([levels, sources, files, readings].flat().length === 0 ? ['no result'] : []),
    ...written.filter((file) => !existsSync(join(cwd, file))).map((file) => `no ${file}`),
    ...said.filter(({ severity }) => severity !== 'info').map(({ message }) => message),
  ].map((fault) => `${line}: ${fault}`);
}

function faultsOfProgram(input, cwd) {
  const options = { cwd, input, encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module'], options);
  return status === 0 && stderr === '' ? [] : [`a program: ${stderr}`];
}

/** Runs a page's blocks in order, and then looks for the output that its text speaks of. */
function faultsOfPage(text) {
  const cwd = newProject();
  const faults = blocksOf(text).flatMap(({ language, fileName, body }) => {
    if (fileName) return writeFileSync(join(cwd, fileName), body) ?? [];
    if (language === 'js') return faultsOfProgram(body, cwd);
    return (body.match(/^levelport .*/gm) ?? []).flatMap((line) =>
      faultsOfCommand(line, cwd, language === 'sh'),
    );
  });
  const unforetold = faults.filter((fault) => !text.includes(`"${fault.split(': ').at(-1)}"`));
  const named = [...text.matchAll(/`(out\/[\w./-]+)`/g)].map(([, path]) => path);
  return [
    ...unforetold,
    ...named.filter((path) => !existsSync(join(cwd, path))).map((path) => `no ${path}`),
  ];
}

test.each(
  PAGES.filter((page) =>
    blocksOf(read(page)).some(({ body }) => /^(levelport|import) /m.test(body)),
  ),
)('the commands and programs of %s do what it says', (page) =>
  expect(faultsOfPage(read(page))).toEqual([]),
);

test('a page that is wrong in any of these ways fails', () => {
  const page = [
    ['text', 'levelport list Heist.7z --colour'],
    ['sh', 'levelport list Heist.7z'],
    ['sh', 'levelport thumbnail samples/tiled --view cover --size 8'],
    ['js', "console.warn('careful');"],
  ].map(([language, body]) => `\`\`\`${language}\n${body}\n\`\`\`\n`);
  expect(faultsOfPage(`${page.join('')}See \`out/elsewhere\`.`)).toEqual([
    expect.stringContaining('status 2'),
    expect.stringContaining('status 1'),
    expect.stringContaining('cover'),
    expect.stringContaining('careful'),
    'no out/elsewhere',
  ]);
});

test('every link leads to a file, and to a heading that it has', () => {
  const anchorsOf = (path) =>
    (read(path).match(/^#+ .*/gm) ?? []).map((line) =>
      line
        .replace(/^#+ |[^\w -]/g, '')
        .toLowerCase()
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(
      ([link, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : `${page} ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});

test('the manual lists every limit', () => {
  const page = read('docs/diagnostics.md');
  expect(Object.keys(LIMITS).filter((name) => !page.includes(`| \`${name}\` |`))).toEqual([]);
});
