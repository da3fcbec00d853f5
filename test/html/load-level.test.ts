import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { flatLevel, levelFiles } from '#test/builders/levels.js';
import { launchBrowser, watchedPage } from '#test/support/browser.js';
import { describeWith } from '#test/support/outside.js';

describeWith({ programs: ['chromium'] }, 'levelport/level in Chromium', () => {
  test('loadLevel opens a level.json, finds its images, and names what it cannot open', async () => {
    const files = {
      ...(await levelFiles('/levels/one', flatLevel())),
      '/': '<link rel="icon" href="data:,">',
      '/level.js': readFileSync(new URL('../../dist/level.js', import.meta.url)),
      '/other.json': '{}',
    };
    const server = createServer(({ url }, response) => {
      response
        .setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html')
        .end(files[url]);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const browser = await launchBrowser();
    try {
      const { page, errors } = await watchedPage(browser);
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      const seen = await page.evaluate(`(async () => {
        const { loadLevel } = await import('/level.js');
        const level = await loadLevel('levels/one/level.json');
        const image = Object.assign(new Image(), { src: level.urlOf(level.tilesets[0].sheet.image) });
        await image.decode();
        return [level.areas[0].entities[0].class, image.width, await loadLevel('other.json').catch(String)];
      })()`);
      expect(seen).toEqual([
        'coin',
        48,
        'Error: other.json: This is no level: it has no number as its schemaVersion.',
      ]);
      expect(errors).toEqual([]);
    } finally {
      await browser.close();
      server.close();
    }
  });
});
