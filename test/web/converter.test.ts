import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { crc32, gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { globSync } from 'tinyglobby';
import { packWith7Zip } from '../builders/archives/seven-zip.js';
import { buildMission } from '../builders/dark-engine/mission.js';
import { launchBrowser } from '../support/browser.js';
import { runCli } from '../support/cli.js';
import { atRest, download, drop, serveConverter } from '../support/converter.js';
import { readFiles, tempFolder } from '../support/folders.js';
import { describeWith } from '../support/outside.js';

const sample = (path) => fileURLToPath(new URL(`../../samples/${path}`, import.meta.url));
const TEMPLE = sample('monkey-shines/moonlit-temple.bin');
const STARLANCER = sample('starlancer/resource.hog');
const EACH_GAME = [
  sample('quake3/court.pk3'),
  sample('dark-engine'),
  TEMPLE,
  sample('toee/wayside.dat'),
  STARLANCER,
  sample('tiled'),
];

const mapOf = (inside = '') =>
  `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">${inside}</map>`;

const sums = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, crc32(bytes)]));

const zipped = (path) => sums(unzipSync(readFileSync(path)));

function writtenBy(...args) {
  const output = tempFolder();
  runCli([...args, '-o', output]);
  return sums(readFiles(output));
}

describeWith({ programs: ['chromium'] }, 'the converter page', () => {
  let [server, browser, page] = [];
  const requests = [];
  const errors = [];

  beforeAll(async () => {
    [server, browser] = await Promise.all([serveConverter(), launchBrowser()]);
    page = await browser.newPage({ reducedMotion: 'reduce' });
    page.setDefaultTimeout(60_000);
    page.context().on('request', (request) => requests.push(request.url()));
    page.on('pageerror', ({ message }) => errors.push(message));
    await page.goto(server.url, { waitUntil: 'networkidle' });
  });

  afterEach(async () => {
    expect(errors).toEqual([]);
    const isOurs = (url) => url.replace(/^blob:/, '').startsWith(server.url) || /^data:/.test(url);
    expect(requests.filter((url) => !isOurs(url))).toEqual([]);
    await page.evaluate(() => document.getElementById('clear').click());
  });

  afterAll(async () => {
    await browser?.close();
    await server?.stop();
  });

  async function add(paths, selector) {
    await drop(page, paths, selector);
    await atRest(page);
  }

  const texts = (selector) => page.locator(selector).allTextContents();
  const format = (name) => page.locator(`#formats [value=${name}]`);

  test('is under 300 KB compressed at first', async () => {
    const files = requests.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()));
    const bytes = (await Promise.all(files)).reduce((sum, { length }) => sum + length, 0);
    expect(requests).toContain(`${server.url}page.js`);
    expect(bytes).toBeLessThan(300_000);
  });

  test("gives the command's files for a drop of each game", async () => {
    for (const path of EACH_GAME) await add(path);
    expect(new Set(await texts('.card .game')).size).toBe(EACH_GAME.length);
    expect(await page.locator('.card img').count()).toBe(7);
    expect(zipped(await download(page))).toEqual(writtenBy('convert', ...EACH_GAME));
    expect(requests.join()).not.toMatch(/seven-zip|godot/);
  });

  test('takes a choice of levels and formats, and adds the gallery', async () => {
    const maps = await packWith7Zip({ 'a.tmx': mapOf(), 'b.tmx': mapOf() }, '-t7z');
    const archive = join(tempFolder({ 'maps.7z': maps }), 'maps.7z');
    await page.getByLabel('Choose files').first().setInputFiles(archive);
    await page.locator('.card input').first().uncheck();
    for (const name of ['png', 'html', 'gltf']) await format(name).press('Space');
    expect(zipped(await download(page))).toEqual(
      writtenBy('convert', archive, '--level', 'b', '--to', 'json,tiled,html,gltf'),
    );
    expect(await texts('.card .warning .message')).toEqual([expect.stringContaining('glTF')]);
    for (const name of ['png', 'html', 'gltf']) await format(name).press('Space');
  });

  test("a bad file costs that file, and gets the command's message as text", async () => {
    const files = { '&lt;b&gt;.tmx': mapOf(), 'junk.xyz': 'junk', 'cut.tmx': mapOf().slice(0, -3) };
    const folder = tempFolder(files);
    await add(Object.keys(files).map((name) => join(folder, name)));
    expect(await texts('.card h3')).toContain('&lt;b&gt;');
    const { levels, diagnostics } = runCli(['check', 'junk.xyz', 'cut.tmx', '--json'], {
      cwd: folder,
    }).json;
    const said = [...diagnostics, ...levels.flatMap((level) => level.diagnostics)];
    expect(await texts('.error.note .message')).toEqual(said.map(({ message }) => message));
    expect(Object.keys(zipped(await download(page)))).toContain('&lt;b&gt;/json/level.json');
  });

  test("offers to take the game's folder for missing art", async () => {
    const map = mapOf('<imagelayer name="a"><image source="oak.png"/></imagelayer>');
    const [level, game] = [join(tempFolder({ 'a.tmx': map }), 'a.tmx'), sample('tiled/art')];
    await add(level);
    await page.getByLabel('Choose the game’s folder').setInputFiles(game);
    await page.getByText('Using art.').waitFor();
    await atRest(page);
    expect(await texts('.card .message')).toEqual([]);
    expect(zipped(await download(page))).toEqual(writtenBy('convert', level, '--assets', game));
  });

  test('game files add up, and of two packs the later name is the stronger', async () => {
    const layers = ['oak', 'elm'].map(
      (name) => `<imagelayer><image source="${name}.png"/></imagelayer>`,
    );
    const [old, patched] = globSync('*.png', { cwd: sample('tiled/art'), absolute: true }).map(
      (path) => readFileSync(path),
    );
    const level = join(tempFolder({ 'a.tmx': mapOf(layers.join('')) }), 'a.tmx');
    const game = tempFolder({
      'pak0.zip': zipSync({ 'oak.png': old }),
      'pak1.zip': zipSync({ 'oak.png': patched }),
      'art/elm.png': old,
    });
    const [art, ...packs] = ['art', 'pak0.zip', 'pak1.zip'].map((name) => join(game, name));
    await add(level);
    for (const more of [packs, art]) await add(more, '#offers .offer:visible');
    expect(zipped(await download(page))).toEqual(
      writtenBy('convert', level, '--assets', packs[1], '--assets', art),
    );
  });

  test('a download waits for game files that are still being read', async () => {
    const map = mapOf('<imagelayer name="a"><image source="oak.png"/></imagelayer>');
    const level = join(tempFolder({ 'a.tmx': map }), 'a.tmx');
    const art = { 'oak.png': readFileSync(sample('tiled/art/oak.png')) };
    const game = join(tempFolder({ 'game.7z': await packWith7Zip(art, '-t7z') }), 'game.7z');
    await add(level);
    const converting = page.getByText('Converting').waitFor();
    await page.context().route(/seven-zip/, (route) => converting.then(() => route.continue()));
    await Promise.all([
      page.waitForRequest(/seven-zip/),
      drop(page, game, '#offers .offer:visible'),
    ]);
    expect(zipped(await download(page))).toEqual(writtenBy('convert', level, '--assets', game));
    await page.context().unroute(/seven-zip/);
  });

  test('files that are dropped together are filed as if each were named', async () => {
    const folder = tempFolder({ 'maps/deep/a.tmx': mapOf(), 'b.tmx': mapOf() });
    writeFileSync(join(folder, 'c.mis'), buildMission());
    const paths = ['maps', 'b.tmx', 'c.mis'].map((name) => join(folder, name));
    await add(paths);
    const names = (files) => Object.keys(files).sort();
    const written = names(writtenBy('convert', ...paths));
    expect(written).toContain('c/json/level.json');
    expect(names(zipped(await download(page)))).toEqual(written);
  });

  test('a file replaces itself, but not another of its name and size', async () => {
    const [first, second] = ['a', 'b'].map((name) =>
      join(tempFolder({ 'm.tmx': mapOf(`<objectgroup name="${name}"/>`) }), 'm.tmx'),
    );
    utimesSync(first, 1000, 1000);
    for (const path of [first, first, second]) await add(path);
    expect(zipped(await download(page))).toEqual(writtenBy('convert', first, second));
  });

  test('levels whose drawing was cancelled say so, and can be drawn later', async () => {
    await page.context().route(/parts\/./, async (route) => {
      const isDrawing = (await texts('#doing'))[0] === 'Drawing the levels';
      return isDrawing ? undefined : route.continue();
    });
    await drop(page, STARLANCER);
    await page.getByText('Drawing the levels').waitFor();
    await page.press('#cancel', 'Enter');
    await page.getByText('Not drawn or checked').waitFor();
    await page.context().unroute(/parts\/./);
    await page.press('#resume', 'Enter');
    await page.locator('.card img').waitFor();
    expect(await page.isVisible('#resume')).toBe(false);
  });

  test('opens a level in the viewer, with its pictures, and Back closes it', async () => {
    await add(sample('tiled'));
    requests.length = 0;
    for (const leave of [() => page.goBack(), (viewer) => viewer.getByText('‹ Levels').click()]) {
      await page.press('.picture', 'Enter');
      const viewer = page.frameLocator('iframe');
      await viewer.locator('canvas').first().waitFor();
      await leave(viewer);
      await page.locator('.picture:focus').waitFor();
    }
    expect(requests.filter((url) => url.startsWith('blob:')).length).toBeGreaterThan(4);
  });

  test('in the viewer, every press of Back undoes something, also past an exit', async () => {
    await add(sample('toee/wayside.dat'));
    await page.locator('.picture').first().press('Enter');
    const viewer = page.frameLocator('iframe');
    const sees = (selector, hasText) => viewer.locator(selector, { hasText }).waitFor();
    const back = () => page.evaluate(() => history.back());
    for (const words of ['skeleton', 'stairs up']) {
      await viewer.locator('#search').fill(words);
      await viewer.locator('#search').press('Enter');
    }
    await viewer.locator('#details').getByRole('link', { name: 'Wayside Shrine' }).click();
    await sees('h1', 'Wayside Shrine');
    for (const name of ['Stairs Up', 'Skeleton']) {
      await back();
      await sees('#details h2', name);
    }
    await back();
    await sees('#details h3', 'entities');
    await back();
    await page.locator('.picture:focus').waitFor();
  });

  test('work that hangs can be cancelled, and then done again', async () => {
    await add(STARLANCER);
    await format('godot').check();
    const part = /parts\/godot/;
    await page.context().route(part, () => {});
    await Promise.all([page.waitForRequest(part), page.click('#download')]);
    await page.press('#cancel', 'Enter');
    await atRest(page);
    expect(await texts('#status')).toEqual(['Cancelled.']);
    await page.context().unroute(part);
    await format('godot').uncheck();
    expect(Object.keys(zipped(await download(page)))).toContain(
      'resource/mission1/json/level.json',
    );
  });

  test('says when memory runs out, and names the command', async () => {
    const script = readFileSync(new URL('../../dist/web/worker.js', import.meta.url));
    const shortage = 'FileReaderSync.prototype.readAsArrayBuffer = () => new ArrayBuffer(2 ** 50);';
    await page
      .context()
      .route(/worker/, (route) =>
        route.fulfill({ contentType: 'text/javascript', body: shortage + script }),
      );
    await page.reload();
    await add(STARLANCER);
    await page.context().unroute(/worker/);
    expect(await page.innerText('#notices')).toMatch(
      /more memory[\s\S]*levelport convert "resource.hog"/,
    );
  });

  test('patches as the command does', async () => {
    const output = tempFolder();
    runCli(['convert', TEMPLE, '--to', 'json', '-o', output]);
    const edited = join(output, 'moonlit-temple/json');
    const level = JSON.parse(readFileSync(join(edited, 'level.json'), 'utf8'));
    const area = level.areas.find(({ entities }) =>
      entities.some((one) => one.class === 'monster'),
    );
    area.entities.find((one) => one.class === 'monster').properties.speedX += 1;
    writeFileSync(join(edited, 'level.json'), JSON.stringify(level));

    await page.getByRole('link', { name: 'Patch' }).click();
    await add(STARLANCER, '#original');
    await add(edited, '#edited');
    await page.click('#apply');
    await page.getByText('Nothing was patched').waitFor();
    await add(TEMPLE, '#original');
    const patched = zipped(await download(page, '#apply'));
    expect(Object.keys(patched)).toEqual(['moonlit-temple.bin']);
    expect(patched).toEqual(writtenBy('patch', TEMPLE, edited));
    expect(await texts('#patched h3')).toContain('1 edit');

    utimesSync(join(edited, 'level.json'), 1000, 1000);
    await page.click('#apply');
    await page.getByText('saved or moved after it was chosen').waitFor();
    await add(join(tempFolder({ 'a.tmx': mapOf() }), 'a.tmx'), '#edited');
    await page.click('#apply');
    await page.getByText('Give the whole folder').waitFor();
    await page.locator('#edited').getByText('Remove').press('Enter');
    expect(await page.getAttribute('#apply', 'aria-disabled')).toBe('true');
  });
});
