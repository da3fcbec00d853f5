import { readFileSync } from 'node:fs';
import { TILE_COLORS } from '#test/builders/levels.js';
import { HOSTILE, hueOf } from './site.js';

function shareOf({ data }, fits) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (fits(data.subarray(at, at + 3))) count++;
  return (4 * count) / data.length;
}

export function views(site) {
  const hue = async () => hueOf((await site.stage()).nearCentre);

  test('a flat level is drawn, its entities click, and its links lead on', async () => {
    const page = await site.open('room');
    expect([await page.textContent('h1'), (await site.stage()).nearCentre]).toEqual([
      HOSTILE,
      TILE_COLORS[1],
    ]);
    await site.find('oak');
    await page.locator('canvas').press('Escape');
    expect(await site.title()).toEqual([]);
    await page.click('canvas');
    expect(await site.title()).toEqual(['Oak door']);
    await page.locator('#details').getByRole('link', { name: 'target' }).click();
    expect(await site.title()).toEqual([HOSTILE]);
    expect(await page.textContent('#details')).toContain('worth5');
    expect(await page.locator('b').count()).toBe(0);
  });

  test('a whole map opens clear of the tools', async () => {
    const page = await site.open('house', '#view=plan');
    const tools = await page.locator('#tools').boundingBox();
    const foot = Math.floor(
      tools.y + tools.height - (await page.locator('canvas').boundingBox()).y,
    );
    await page.addStyleTag({ content: '#tools { visibility: hidden }' });
    const picture = await site.stage();
    expect(picture.at(picture.width >> 1, foot)).toEqual(picture.at(1, 1));
    expect(picture.at(picture.width >> 1, foot + 40)).not.toEqual(picture.at(1, 1));
  });

  test('a layer is drawn at its opacity', async () => {
    await site.open('screens');
    expect((await site.stage()).nearCentre[1]).toBeCloseTo(TILE_COLORS[1][1] / 2, -1);
  });

  test('an opaque surface shows every texel of a large image, whatever its alpha', async () => {
    await site.open('hollow');
    const [red, green, blue] = (await site.stage()).nearCentre;
    expect([red > 60, green, blue]).toEqual([true, 0, red]);
  });

  test('a level is framed without its far closet, and what is selected comes into sight', async () => {
    const page = await site.open('house');
    expect(shareOf(await site.stage(), (pixel) => hueOf(pixel) === 'red')).toBeGreaterThan(0.15);
    expect(Number(await page.getByLabel('Cut').getAttribute('min'))).toBeGreaterThan(-100);
    await site.find('safe');
    expect([await hue(), await page.textContent('output')]).toEqual([
      'green',
      expect.stringMatching(/^Storey 1, height \d+/),
    ]);
    await page.locator('canvas').press('Escape');
    await page.click('canvas');
    expect(await site.title()).toEqual(['Safe']);
    await site.press('Fly');
    expect([await hue(), await page.textContent('output')]).toEqual(['green', 'none']);
    expect(await page.textContent('#help')).toContain('W A S D');
    await page.goBack();
    expect(await page.textContent('#help')).toContain('With Shift');
    await site.press('Plan');
    await site.find('above');
    expect(await page.textContent('#tools option:checked')).toBe('Storey 2 of 2');
  });

  test('the label of a selection stands clear of its box', async () => {
    const page = await site.open('room', '#entity=door&markers=off&off=ground');
    const picture = await site.stage();
    const [x, y] = [picture.width >> 1, picture.height >> 1];
    const isLit = (row) =>
      Array.from({ length: 60 }, (_, at) => picture.at(x - 30 + at, row)[0]).some(
        (red) => red > 120,
      );
    const rows = Array.from({ length: 40 }, (_, up) => (isLit(y - up) ? '#' : '.')).join('');
    expect(rows).toMatch(/^#{12,15}\.{2,}#{6,}\.+$/);
    expect(await page.getByLabel('ground').isChecked()).toBe(false);
  });

  test('models are drawn, a door is told in words and played, and stand-ins can be hidden', async () => {
    const page = await site.open('furnished');
    await site.press('Fly');
    await page.getByText('Things that move (1)').click();
    await page.locator('details', { hasText: 'Things that move' }).getByRole('link').click();
    expect(await page.locator('.prose').allTextContents()).toEqual([
      'It turns 90° in 1 s, and stays there until it is started again.',
      'It starts when the player uses it.',
      'It is locked until the player holds its key.',
      'Keep <b>out</b>',
    ]);
    expect([...readFileSync(new URL(await page.$eval('audio', ({ src }) => src)))]).toEqual([
      1, 2, 3,
    ]);
    expect(await hue()).toBe('red');
    const setClock = (ms) =>
      page.evaluate((now) => Object.assign(performance, { now: () => now }) && 0, ms);
    await setClock(0);
    await site.press('Play');
    await setClock(1500);
    expect(await hue()).toBe('green');
    await page.getByLabel('Stand-ins').dispatchEvent('click');
    expect(await hue()).toBe('other');
    await setClock(3100);
    await page.getByRole('button', { name: 'Play' }).waitFor();
    expect(await hue()).toBe('red');
  });
}
