import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { platformLevel } from '#test/builders/tiled/levels.js';
import { launchBrowser, watchedPage } from '#test/support/browser.js';
import { exportFiles, load } from '#test/support/levels.js';
import { dataPath, describeWith } from '#test/support/outside.js';

const PHASER = join(
  dirname(createRequire(import.meta.url).resolve('phaser/package.json')),
  'dist/phaser.min.js',
);
const ORIGIN = 'http://localhost';

/** Runs in the page: loads a map as Phaser's manual says, and drops a body from its start. */
async function dropBody(file) {
  const { tilesets } = await (await fetch(file)).json();
  const sheets = tilesets.filter(({ image }) => image);
  return new Promise((resolve) => {
    let [box, layer] = [];
    const scene = {
      preload() {
        this.load.tilemapTiledJSON('map', file);
        for (const { name, image } of sheets) this.load.image(name, image);
      },
      create() {
        const map = this.make.tilemap({ key: 'map' });
        layer = map.createLayer(
          0,
          sheets.map(({ name }) => map.addTilesetImage(name)),
        );
        layer.setCollisionByProperty({ collides: true });
        const start = map.findObject('markers', ({ properties }) =>
          properties.some(({ value }) => value === 'start'),
        );
        box = this.physics.add.existing(
          this.add.rectangle(start.x + start.width / 2, start.y, 8, 8),
        );
        this.physics.add.collider(box, layer);
      },
      update() {
        const { blocked, bottom, top } = box.body;
        if (!blocked.down && top < layer.height) return;
        resolve({
          landed: blocked.down,
          bottom,
          floor: layer.getTileAtWorldXY(box.x, bottom + 1)?.properties,
        });
      },
    };
    new Phaser.Game({
      type: Phaser.CANVAS,
      audio: { noAudio: true },
      physics: { default: 'arcade', arcade: { gravity: { y: 600 } } },
      scene,
    });
  });
}

async function play(data, file) {
  const { files } = await exportFiles(data, 'tmj');
  const browser = await launchBrowser();
  try {
    const { page, errors } = await watchedPage(browser);
    page.on('console', (message) => message.type() === 'warning' && errors.push(message.text()));
    // Every request is answered from memory, so nothing listens and nothing leaves the browser.
    await page.route('**/*', (route) => {
      const path = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
      return route.fulfill(
        path ? { body: files[path] ?? '' } : { body: '<body>', contentType: 'text/html' },
      );
    });
    await page.goto(ORIGIN);
    await page.addScriptTag({ content: readFileSync(PHASER, 'utf8') });
    return { ...(await page.evaluate(`(${dropBody})(${JSON.stringify(file)})`)), errors };
  } finally {
    await browser.close();
  }
}

describeWith({ programs: ['chromium'] }, 'in Phaser', () => {
  test('a falling body lands on the floor of an exported map', async () => {
    const landing = await play(await platformLevel(), '1000.tmj');
    expect(landing).toEqual({ landed: true, bottom: 80, floor: { collides: true }, errors: [] });
  }, 90_000);
});

describeWith(
  { data: 'monkey-shines', programs: ['chromium'] },
  'in Phaser, with a real world',
  () => {
    test('a body dropped at the start lands under its feet', async () => {
      const landing = await play(
        await load(dataPath('monkey-shines', 'rebuilt/spaced-out.rsrc')),
        '1000.tmj',
      );
      expect(landing).toMatchObject({
        landed: true,
        bottom: 380,
        floor: { collides: true },
        errors: [],
      });
    }, 90_000);
  },
);
