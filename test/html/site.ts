import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';
import { flatLevel, levelFiles, entity as thing } from '#test/builders/levels.js';
import {
  boxModel,
  boxQuads,
  entity,
  furnishedScene,
  makeScene,
  paint,
  roomBoxes,
} from '#test/builders/scene.js';
import { launchBrowser, watchedPage } from '#test/support/browser.js';
import { runCli } from '#test/support/cli.js';
import { decodePicture } from '#test/support/decode-picture.js';
import { tempFolder } from '#test/support/folders.js';

export const HOSTILE = '</script><b>bold & "quoted"';
export const SAMPLES = fileURLToPath(new URL('../../samples', import.meta.url));
const WIDE = { width: 780, height: 490 };

function room() {
  const data = flatLevel({ id: 'room #1?', title: HOSTILE });
  data.level.areas[0].entities[0].name = HOSTILE;
  return data;
}

/** Two groups of screens. The first is faint, and the second has more coins than a list begins with. */
function screens() {
  const data = flatLevel({ id: 'screens', title: 'Screens' });
  const [first] = data.level.areas;
  const coins = Array.from({ length: 600 }, (_, at) => thing(`coin-${at}`, { position: [8, 8] }));
  const purse = thing('purse', { class: 'coin_purse', position: [64, 32] });
  const placed = (group, more) => ({
    ...structuredClone(first),
    ...{ id: group, name: group, placement: { group, x: 0, y: 0 }, ...more },
  });
  data.level.areas = [
    placed('main', { backgroundColor: '#000000' }),
    placed('bonus', { entities: [...coins, purse] }),
  ];
  data.level.areas[0].layers[0].opacity = 0.5;
  return data;
}

/** A red storey over one with a green safe, far from the closet at the origin where a key is parked. */
function house() {
  const walls = (min, max) => roomBoxes(min, max).flatMap((box) => boxQuads(...box));
  const lower = [...walls([9000, 0, 0], [9600, 600, 128]), ...walls([0, 0, -900], [64, 64, -800])];
  const upper = walls([9000, 0, 160], [9600, 600, 288]);
  const data = makeScene({
    surfaces: [
      { quads: lower, color: '#8080c0', lighting: 'none' },
      { quads: upper, color: '#c00000', lighting: 'none' },
    ],
    colliders: [{ quads: [...lower, ...upper] }],
    models: [
      boxModel('safe', [-40, -40, -40], [40, 40, 40], { color: '#00ff00', lighting: 'none' }),
    ],
    entities: [
      entity('below', 'start', [9100, 100, 24]),
      entity('above', 'start', [9100, 100, 184]),
      entity('safe', 'prop', [9300, 300, 40], { name: 'Safe', model: { id: 'safe' } }),
      entity('pad', 'trigger', [9500, 500, 4], { launch: [0, 0, 300] }),
      entity('key', 'item', [32, 32, -880]),
    ],
  });
  Object.assign(data.level, { title: 'House' }).source.game = 'shock2';
  return data;
}

function hollow() {
  const image = paint(1024, 1024, (x) => (x % 2 ? [120, 0, 0, 0] : [0, 0, 120, 255]));
  const quads = boxQuads([-300, -300, -9], [300, 300, 0]);
  return makeScene({ surfaces: [{ quads, image, lighting: 'none' }] });
}

/** Which of red and green a pixel is, if either. */
export const hueOf = ([red, green, blue]) =>
  (blue < 20 && (red < 20 ? 'green' : green < 20 && 'red')) || 'other';

/** Converts a few levels, and keeps one tab of one browser for all tests of the `describe` around it. */
export function useSite() {
  let [browser, watched] = [];
  const site = {
    /** Of a level's page, by a pattern for its folder, or else of the gallery. */
    urlOf(level, hash = '') {
      const pattern = level ? `out/**/${level}/**/html/index.html` : 'out/index.html';
      return pathToFileURL(join(site.cwd, globSync(pattern, { cwd: site.cwd })[0])).href + hash;
    },

    /** Loads it afresh, even where only the part after `#` differs. */
    async visit(url, viewport = WIDE) {
      if (site.page.url().split('#')[0] === url.split('#')[0]) await site.page.goto('about:blank');
      await site.page.setViewportSize(viewport);
      await site.page.goto(url);
      return site.page;
    },

    open: (level, hash, viewport) => site.visit(site.urlOf(level, hash), viewport),

    /** The picture on the stage, once it has stopped changing. */
    async stage() {
      const box = await site.page.evaluate(async () => {
        const canvas = document.querySelector('canvas');
        for (let calm = 0; calm < 2; calm = canvas.ariaBusy === 'false' ? calm + 1 : 0)
          await new Promise(requestAnimationFrame);
        return canvas.getBoundingClientRect().toJSON();
      });
      const picture = await decodePicture(await site.page.screenshot({ clip: box }));
      return { ...picture, nearCentre: picture.at(picture.width >> 1, (picture.height >> 1) + 25) };
    },

    /** The address, once the page has written `words` into it. */
    async addressWith(words) {
      await site.page.waitForFunction((wanted) => location.hash.includes(wanted), words);
      await site.page.waitForTimeout(150);
      return site.page.evaluate(() => location.href);
    },

    async find(words) {
      await site.page.fill('#search', words);
      await site.page.keyboard.press('Enter');
    },

    press: (name) => site.page.getByRole('button', { name, exact: true }).dispatchEvent('click'),
    title: () => site.page.locator('#details h2').allTextContents(),
    takeErrors: () => watched.errors.splice(0),
  };

  beforeAll(async () => {
    const levels = { room, screens, house, hollow, furnished: furnishedScene };
    const files = {};
    for (const [name, build] of Object.entries(levels))
      Object.assign(files, await levelFiles(`in/${name}`, build()));
    site.cwd = tempFolder(files);
    const samples = ['toee', 'starlancer'].map((game) => join(SAMPLES, game));
    const gltf = ['in/furnished', '--to', 'gltf,json', '--lighting', 'lightmap'];
    for (const job of [gltf, ['in', ...samples, '--to', 'html']])
      expect(runCli(['convert', ...job, '--jobs', '1'], { cwd: site.cwd }).status).toBe(0);
    browser = await launchBrowser();
    watched = await watchedPage(browser, WIDE);
    Object.assign(site, { page: watched.page, requests: watched.requests });
  });
  afterAll(() => browser?.close());
  afterEach(() => {
    const [errors, requests] = [site.takeErrors(), site.requests.splice(0)];
    expect(errors).toEqual([]);
    expect(
      requests.filter((url) => !/^(file:|data:|blob:|http:..127\.0\.0\.1:)/.test(url)),
    ).toEqual([]);
  });
  return site;
}
