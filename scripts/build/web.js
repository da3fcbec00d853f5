import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { fromRoot } from '../paths.js';
import { FOR_BROWSERS } from './bundle.js';
import { GENERATED_FROM, noticeOf } from './notices.js';

const SOURCES = 'packages/web/src';

/** A sample of many files is served as a zip, with a fixed date so that builds are alike. */
function zipOf(folder) {
  const files = readdirSync(folder, { recursive: true })
    .filter((path) => statSync(`${folder}/${path}`).isFile())
    .sort()
    .map((path) => [path.replaceAll('\\', '/'), readFileSync(`${folder}/${path}`)]);
  return zipSync(Object.fromEntries(files), { mtime: new Date(2000, 0) });
}

function writeSamples() {
  mkdirSync(fromRoot('dist/web/samples'));
  for (const { folder, file } of JSON.parse(readFileSync(fromRoot(`${SOURCES}/samples.json`)))) {
    const [from, to] = [fromRoot(`samples/${folder}`), fromRoot(`dist/web/samples/${file}`)];
    if (file.endsWith('.zip')) writeFileSync(to, zipOf(from));
    else copyFileSync(`${from}/${file}`, to);
  }
}

/** The page may be published by itself, so it carries the licence of all that is in it. */
function writeLicences({ inputs }) {
  const folders = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const own = readFileSync(fromRoot('LICENSE'), 'utf8');
  const all = [...new Set([...GENERATED_FROM.map((name) => `node_modules/${name}`), ...folders])];
  writeFileSync(fromRoot('dist/web/licences.txt'), [own, ...all.sort().map(noticeOf)].join('\n'));
}

/** Writes the converter page into `dist/web`, with every library built in. */
export async function buildWeb() {
  const shared = {
    ...FOR_BROWSERS,
    outdir: 'dist/web',
    external: [],
    sourcemap: false,
    minify: true,
  };
  const [{ metafile }] = await Promise.all([
    build({
      ...shared,
      entryPoints: { worker: `${SOURCES}/worker/main.ts` },
      splitting: true,
      chunkNames: 'parts/[name]-[hash]',
      metafile: true,
    }),
    build({
      ...shared,
      entryPoints: {
        page: `${SOURCES}/page/main.ts`,
        style: `${SOURCES}/style/index.css`,
        index: `${SOURCES}/index.html`,
        icon: `${SOURCES}/icon.svg`,
      },
      loader: { '.html': 'copy', '.svg': 'copy' },
    }),
  ]);
  writeSamples();
  writeLicences(metafile);
}
