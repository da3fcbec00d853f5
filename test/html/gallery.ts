import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { galleryPage } from '@levelport/exporters/gallery';
import { tempFolder } from '#test/support/folders.js';
import { HOSTILE } from './site.js';

export function gallery(site) {
  const titles = () => site.page.locator('article:visible h2').allTextContents();

  test("it shows titles as text, leads to files, and finds a game's full name", async () => {
    const page = await site.open(undefined, '', { width: 360, height: 640 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect([await titles(), await page.locator('b').count()]).toEqual([
      expect.arrayContaining([HOSTILE]),
      0,
    ]);
    await page.waitForFunction(() => document.images[0].naturalWidth > 0);
    const href = await page.$eval('.files a[href$=json]', (link) => link.href);
    expect(JSON.parse(readFileSync(new URL(href))).schemaVersion).toBe(1);
    await page.fill('#search', 'System Shock 2');
    expect([await titles(), await page.textContent('#count')]).toEqual([
      ['House'],
      '1 of 9 levels',
    ]);
    await page.fill('#search', 'zebra');
    expect(await page.innerText('#nothing p')).toBe('No level matches “zebra”.');
    await site.press('Show all levels');
    expect(await titles()).toHaveLength(9);
  });

  test('its search and filter outlast a reload, an exit and "‹ Levels"', async () => {
    const page = await site.open();
    await page.selectOption('#game', 'toee');
    await page.fill('#search', 'crypt');
    await site.visit(await site.addressWith('q=crypt'));
    expect(await titles()).toEqual(['Shrine Crypt']);
    await page.click('article:visible .open');
    await page.waitForSelector('#details h3');
    await site.find('exit');
    await page.click('#details a[href^=".."]');
    await page.waitForURL(/SHRINE/);
    await page.click('#gallery');
    await page.waitForURL(/out\/index/);
    expect([
      await titles(),
      await page.inputValue('#search'),
      await page.inputValue('#game'),
    ]).toEqual([['Shrine Crypt'], 'crypt', 'toee']);
  });

  test('of 2,000 levels it fetches only the pictures in sight, and says that they are missing', async () => {
    const cards = Array.from({ length: 2000 }, (_, index) => ({
      id: `${index}`,
      title: `Level ${index}`,
      game: 'test',
      source: 'all',
      faults: index > 0 ? [] : [{ severity: 'warning', text: 'Mind the gap.' }],
      exports: { thumbnail: [`${index}.png`] },
    }));
    const folder = tempFolder({ 'index.html': galleryPage(cards) });
    const page = await site.visit(pathToFileURL(join(folder, 'index.html')).href);
    expect(await page.textContent('#count')).toBe('2000 levels');
    expect(await page.locator('summary').allTextContents()).toEqual(['1 warning']);
    expect(await page.textContent('span.picture')).toBe('The picture is missing');
    await page.goto('about:blank');
    expect(site.requests.length).toBeLessThan(200);
    expect(site.takeErrors().filter((error) => !/FILE_NOT_FOUND/.test(error))).toEqual([]);
  });
}
