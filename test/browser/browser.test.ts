import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker as Thread } from 'node:worker_threads';
import { constants, crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { packWith7Zip } from '../builders/archives/seven-zip.js';
import { buildZipOf } from '../builders/archives/zip-members.js';
import { launchBrowser } from '../support/browser.js';
import { readFiles, tempFolder } from '../support/folders.js';
import { describeWith } from '../support/outside.js';

const sharp = createRequire(import.meta.url)('sharp');
const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MIB = 2 ** 20;

const ENTRIES = {
  'worker.js': `import { run } from './program.ts';
    onmessage = async ({ data }) => postMessage(await run(data));`,
  'thread.js': `import { parentPort } from 'node:worker_threads';
    import { run } from './program.ts';
    parentPort.on('message', async (job) => parentPort.postMessage(await run(job)));`,
};

const sample = (game) => readFiles(join(ROOT, 'samples', game));

function jobOf(task, files) {
  const texts = Object.entries(files).map(([name, bytes]) => [
    name,
    Buffer.from(bytes).toString('base64'),
  ]);
  return JSON.stringify({ task, files: Object.fromEntries(texts) });
}

/** A project that has levelport installed, bundled with no setting but these. */
async function bundleProject() {
  const source = readFileSync(new URL('program.ts', import.meta.url));
  const project = tempFolder({ 'program.ts': source, ...ENTRIES, 'index.html': '' });
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(ROOT, join(project, 'node_modules/levelport'), 'junction');
  const shared = { absWorkingDir: project, entryPoints: ['worker.js'], bundle: true };
  const builds = await Promise.all([
    build({ ...shared, platform: 'browser', outdir: 'module', format: 'esm', splitting: true }),
    build({ ...shared, platform: 'browser', outdir: 'classic', format: 'iife' }),
    build({
      ...shared,
      entryPoints: ['thread.js'],
      packages: 'external',
      format: 'esm',
      outfile: 'thread.mjs',
    }),
  ]);
  expect(builds.flatMap(({ warnings }) => warnings)).toEqual([]);
  return project;
}

/** Runs in the page. */
function askNewWorker([type, job]) {
  const worker = new Worker(`${type}/worker.js`, { type });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

const mapOf = (inside) =>
  `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">${inside}</map>`;

/** A Tiled map that shows each of the images. */
function showing(images) {
  const layers = Object.keys(images).map(
    (name) => `<imagelayer name="${name}"><image source="${name}"/></imagelayer>`,
  );
  return { ...images, 'a.tmx': mapOf(layers.join('')) };
}

/** Every alpha, with colours under it. */
function noise(width = 61, height = 47) {
  const data = Uint8Array.from({ length: width * height * 4 }, (_, at) => (at * at) >> 5);
  return sharp(data, { raw: { width, height, channels: 4 } });
}

async function pngClaiming(width, height) {
  const png = await noise().png().toBuffer();
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

describeWith({ programs: ['chromium'] }, 'in a worker in Chromium', () => {
  const requests = [];
  let [server, browser, page, thread] = [];

  beforeAll(async () => {
    const project = await bundleProject();
    const served = readFiles(project);
    thread = new Thread(join(project, 'thread.mjs'));
    server = createServer(({ url }, response) => {
      requests.push(url);
      response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
      response.setHeader('cache-control', 'no-store');
      response.end(served[url.slice(1)]);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    browser = await launchBrowser();
    page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  });

  afterAll(async () => {
    await browser?.close();
    await thread?.terminate();
    server?.close();
  });

  const inWorker = async (task, files, type = 'module') =>
    JSON.parse(await page.evaluate(askNewWorker, [type, jobOf(task, files)]));

  /** On a thread, so that it works while the browser does. */
  async function inNode(task, files) {
    thread.postMessage(jobOf(task, files));
    return JSON.parse((await once(thread, 'message'))[0]);
  }

  async function sameAsInNode(task, files, type) {
    const [here, there] = await Promise.all([inNode(task, files), inWorker(task, files, type)]);
    expect(there).toEqual(here);
    return there;
  }

  test.each(readdirSync(join(ROOT, 'samples')))(
    'the %s sample gives the same files',
    async (game) => {
      const [made] = Object.values(await sameAsInNode('convert', sample(game)));
      for (const format of ['json', 'tiled', 'tmj', 'png', 'html'])
        expect(made[format]).toHaveProperty('contents');
    },
  );

  test('a codec or 7-Zip is fetched only when it is needed', async () => {
    requests.length = 0;
    await inWorker('decodeImages', sample('tiled'));
    expect(requests.join()).toMatch(/\/png-/);
    expect(requests.join()).not.toMatch(/seven-zip|jpeg|webp/);
  });

  test.each(['module', 'classic'])('a 7z of images opens in a %s worker', async (type) => {
    const images = {
      'a.png': await noise().png().toBuffer(),
      'b.jpg': await noise().jpeg().toBuffer(),
      'c.webp': await noise().webp().toBuffer(),
    };
    const files = { 'a.7z': await packWith7Zip(showing(images), '-t7z') };
    const { a } = await sameAsInNode('decodeImages', files, type);
    expect([Object.keys(a.pixels).length, a.problems]).toEqual([3, []]);
  });

  test('every kind of image decodes to the same pixels', async () => {
    const kinds = {
      'sixteen-bits.png': noise().toColourspace('rgb16').png(),
      'interlaced.png': noise().png({ progressive: true }),
      'palette.png': noise().png({ colours: 4 }),
      'grey.png': noise().toColourspace('b-w').png(),
      'opaque.png': noise().removeAlpha().png(),
      'profile.png': noise().withIccProfile('p3').png(),
      'grey.jpg': noise().toColourspace('b-w').jpeg(),
      'progressive.jpg': noise().jpeg({ progressive: true, chromaSubsampling: '4:4:4' }),
      'turned.jpg': noise().withMetadata({ orientation: 6, icc: 'p3' }).jpeg(),
      'lossless.webp': noise().webp({ lossless: true }),
    };
    const jpeg = await noise().jpeg().toBuffer();
    const tables = jpeg.indexOf('\xff\xc4', 0, 'latin1') + 5;
    const images = {
      'broken.jpg': Buffer.from(jpeg).fill(0x77, tables, tables + 16),
      'cut-off.jpg': jpeg.subarray(0, -300),
    };
    for (const [name, image] of Object.entries(kinds)) images[name] = await image.toBuffer();
    const { a } = await sameAsInNode('decodeImages', showing(images));
    expect(Object.keys(a.pixels)).toHaveLength(Object.keys(images).length);
    expect(a.problems).toEqual([
      ['damaged', 'broken.jpg'],
      ['damaged', 'cut-off.jpg'],
    ]);
  });

  test('a WebP thumbnail shows what it does under Node', async () => {
    const files = sample('tiled');
    const drawn = [await inNode('drawWebp', files), await inWorker('drawWebp', files)];
    const [here, there] = await Promise.all(
      drawn.map((levels) =>
        sharp(Buffer.from(Object.values(levels)[0]))
          .raw()
          .toBuffer(),
      ),
    );
    expect(there.length).toBe(here.length);
    const error = here.reduce((sum, value, at) => sum + Math.abs(value - there[at]), 0);
    expect(error / here.length).toBeLessThan(2);
  });

  test("a world's pattern finds its maps, and one that never ends is stopped", async () => {
    const world = (regexp) => ({
      [`${'a'.repeat(60)}_1_2.tmx`]: mapOf(''),
      'w.world': JSON.stringify({ type: 'world', patterns: [{ regexp }] }),
    });
    expect(await sameAsInNode('decodeImages', world('(?<=a)_(\\d)_(\\d)'))).toHaveProperty('w');
    expect(JSON.stringify(await inWorker('decodeImages', world('(a+)+b')))).toContain(
      'ends in time',
    );
  });

  test('the decoder meets no size but the one that was measured', async () => {
    const [small, vast] = [await pngClaiming(61, 47), await pngClaiming(30_000, 30_000)];
    const png = Buffer.concat([small.subarray(0, 33), vast.subarray(8)]);
    const { a } = await sameAsInNode('decodeImages', showing({ 'a.png': png }));
    expect(a.problems).toEqual([]);
  });

  test('bombs are refused', async () => {
    const zeros = new Uint8Array(MIB);
    const block = deflateRawSync(zeros, { finishFlush: constants.Z_FULL_FLUSH });
    const packed = Buffer.concat([...Array(1000).fill(block), deflateRawSync('')]);
    const zip = (size) => ({ 'a.zip': buildZipOf([{ name: 'a.tmx', size, packed }]) });
    const gzip = Buffer.concat([gzipSync('').subarray(0, 10), packed]).toString('base64');
    const layer = `<layer width="1" height="1"><data encoding="base64" compression="gzip">${gzip}</data></layer>`;
    const bombs = [
      zip(1000 * MIB),
      zip(5000),
      { 'a.tmx': mapOf(layer) },
      showing({ 'a.png': await pngClaiming(40_000, 40_000) }),
    ];
    for (const files of bombs)
      expect(JSON.stringify(await sameAsInNode('decodeImages', files))).toContain('limit-exceeded');
  });
});
