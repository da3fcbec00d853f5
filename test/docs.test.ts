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

const PAGES = ['README.md', 'CONTRIBUTING.md', ...filesBelow('docs', '.md')];

/** An empty project that has levelport installed and the samples at hand. */
function newProject() {
  const cwd = tempFolder();
  cpSync(join(ROOT, 'samples'), join(cwd, 'samples'), { recursive: true });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/levelport'), 'junction');
  return cwd;
}

function runBlock(language, fileName, text, cwd) {
  if (fileName) return writeFileSync(join(cwd, fileName), text) ?? [];
  if (language === 'js') {
    const { status, stderr } = spawnSync(process.execPath, ['--input-type=module'], {
      cwd,
      input: text,
      encoding: 'utf8',
    });
    return [{ status, stderr }];
  }
  return (language === 'sh' ? (text.match(/^levelport .*/gm) ?? []) : []).map((line) => {
    const words = line
      .replace(/\s+#.*/, '')
      .match(/"[^"]*"|'[^']*'|\S+/g)
      .slice(1);
    const { status, stderr } = runCli(
      words.map((word) => word.replace(/^["']|["']$/g, '')),
      { cwd },
    );
    return { line, status, stderr };
  });
}

test.each(PAGES.filter((page) => /^levelport |^```js$/m.test(read(page))))(
  'the commands and programs of %s run',
  (page) => {
    const cwd = newProject();
    const blocks = [...read(page).matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```/gm)];
    const results = blocks.flatMap(([, language, fileName, text]) =>
      runBlock(language, fileName, text, cwd),
    );
    expect(results.filter(({ status }) => status !== 0)).toEqual([]);
  },
);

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

test('the list of diagnostics has every code and every limit', () => {
  const source = filesBelow('packages', '.ts')
    .filter((path) => !path.endsWith('.test.ts'))
    .map(read)
    .join('');
  const used = [
    ...source.matchAll(/(?:LevelportError\(|\.warn\(|\.info\(|code: )\s*'([a-z-]+)'/g),
  ].map(([, code]) => code);
  const listed = [...read('docs/diagnostics.md').matchAll(/^\| `([\w-]+)` \|/gm)].map(
    ([, code]) => code,
  );
  expect(
    [...new Set([...used, ...Object.keys(LIMITS)])].filter((code) => !listed.includes(code)),
  ).toEqual([]);
  expect(listed.filter((code) => !source.includes(`'${code}'`))).toEqual([]);
});

test('the API report is that of this build; after adding to the API, run `npm run api-report`', () => {
  const { stdout } = spawnSync(process.execPath, [join(ROOT, 'scripts/api-report.js')], {
    encoding: 'utf8',
  });
  expect(stdout).toBe(read('docs/api-report.md'));
});
