import { parseColor } from '@levelport/core';
import { LINK_COLORS } from '../../packages/exporters/src/render/colors.js';

export function panel(site) {
  const rows = (within) =>
    site.page.$$eval(`${within} a`, (links) =>
      links.map((link) =>
        [...link.children]
          .map((part) => part.textContent)
          .join(' ')
          .trim(),
      ),
    );

  test('a class row lists all of that class, in a list that is one Tab stop', async () => {
    const page = await site.open('screens');
    await page.getByRole('link', { name: 'coin 601' }).click();
    expect(await page.textContent('#found summary')).toBe('601 of class coin');
    for (const key of ['End', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
    expect(new Set(await rows('#results')).size).toBe(601);
    expect(await page.textContent('[aria-current] .place')).toBe('bonus · 8, 8 · coin-598');
    await page.keyboard.press('Shift+Tab');
    expect(await page.evaluate(() => document.activeElement.id)).toBe('search');
    await page.keyboard.press('Escape');
    expect([await page.isVisible('#found'), await site.title()]).toEqual([false, ['coin']]);
  });

  test('the search knows common words, and says when nothing matches', async () => {
    const page = await site.open('house', '#view=plan');
    const results = (words) => page.fill('#search', words).then(() => rows('#results'));
    expect(await results('jump pad')).toEqual(['trigger Storey 1 · 9500, 500, 4']);
    expect(await results('start')).toEqual([
      'start Storey 1 · 9100, 100, 24',
      'start Storey 2 · 9100, 100, 184',
    ]);
    expect(await results('system shock 2')).toEqual(['House level System Shock 2']);
    await results('zebra');
    expect(await page.innerText('#found summary')).toBe('Nothing matches “zebra”.');
  });

  test('at 390 pixels the results make way for the details, from their top', async () => {
    const page = await site.open('screens', '#q=coin', { width: 390, height: 700 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await page.$eval('#scroller', (scroller) => scroller.scrollTo(0, 999));
    await page.locator('#results a').nth(2).click();
    const [search, title] = [
      await page.locator('#search').boundingBox(),
      await page.locator('h2').boundingBox(),
    ];
    expect(await page.isVisible('#results')).toBe(false);
    expect(title.y - search.y).toBeGreaterThan(search.height);
    expect(title.y - search.y).toBeLessThan(100);
    await page.focus('#search');
    expect(await page.isVisible('#results [aria-current]')).toBe(true);
  });

  test('a script names its callers and links to groups, and a trigger points at those it brings', async () => {
    const page = await site.open('mission1', '#script=part-1');
    const follow = (name) => page.locator('#details').getByRole('link', { name }).first().click();
    await follow('group("Convoy")');
    expect(await site.title()).toEqual(['Convoy']);
    await follow('Meet the convoy');
    expect(await page.textContent('#details h3')).toBe('Called by');
    await follow('on PlayerReadyToJump');
    await follow('PlayerReadyToJump: Lancer 1');
    // Its groups are at other sites, up and to the right.
    const picture = await site.stage();
    const arrow = `${parseColor(LINK_COLORS.target)}`;
    const column = Array.from({ length: picture.height >> 1 }, (_, y) =>
      [80, 84, 88].map((right) => `${picture.at((picture.width >> 1) + right, y)}`),
    );
    expect(column.flat()).toContain(arrow);
  });
}
