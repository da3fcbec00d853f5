import { readFileSync } from 'node:fs';
import { TILE_COLORS } from '#test/builders/levels.js';

export function addresses(site) {
  /** All that a person sees of the page's state. */
  async function seen() {
    await site.page.mouse.move(0, 0);
    await site.page.evaluate(() => document.activeElement.blur());
    const controls = await site.page.$$eval('input, select, [aria-pressed], #help, h2', (all) =>
      all.map((one) => [one.value, one.checked, one.ariaPressed, one.textContent].join()),
    );
    return { controls, pixels: (await site.stage()).data };
  }

  const keys = async (...names) => {
    for (const name of names) await site.page.locator('canvas').press(name);
  };

  const STEPS = {
    '3D in orbit, with a cut': [
      'house',
      'cut=100',
      async (page) => {
        await keys('ArrowLeft', '+');
        await page.getByLabel('Light').fill('4');
        await page
          .getByLabel('Cut')
          .evaluate((input) =>
            Object.assign(input, { value: 100 }).dispatchEvent(new Event('input')),
          );
      },
    ],
    '3D in flight': [
      'house',
      'mode=fly',
      async () => {
        await site.find('safe');
        await site.press('Fly');
        await keys('ArrowUp', '-');
      },
    ],
    'a storey of a plan': [
      'house',
      'storey=2',
      async (page) => {
        await site.press('Plan');
        await keys('+', 'ArrowDown');
        await page.selectOption('#tools select', '2');
      },
    ],
    'a group of screens': [
      'screens',
      'markers=off',
      async (page) => {
        await site.press('bonus');
        await keys('ArrowRight');
        await page.getByLabel('Markers').uncheck();
      },
    ],
    'a site': [
      'mission1',
      'at=',
      async (page) => {
        await page.getByRole('button', { name: 'Site 2' }).click();
        await keys('+');
      },
    ],
  };

  test.each(Object.keys(STEPS))('a copied address reopens %s', async (kind) => {
    const [level, words, steps] = STEPS[kind];
    const page = await site.open(level);
    await steps(page);
    await page.mouse.move(0, 0);
    const [address, before] = [await site.addressWith(words), await seen()];
    await site.visit(address);
    const after = await seen();
    expect(after.controls).toEqual(before.controls);
    expect(after.pixels.equals(before.pixels)).toBe(true);
  });

  test('after an exit and Back, the switches still match what is drawn', async () => {
    const page = await site.open('SHRINE');
    await site.find('stairs down');
    await page.getByLabel('Markers').uncheck();
    await page.locator('#layers input:checked').last().dispatchEvent('click');
    const before = await seen();
    await page.locator('#details a[href^=".."]').click();
    await page.waitForURL(/CRYPT/);
    await page.goBack();
    const after = await seen();
    expect([after.controls, after.pixels.equals(before.pixels)]).toEqual([before.controls, true]);
  });

  test('an address with a target alone shows it, and so does choosing it again', async () => {
    const page = await site.open('room', '#area=room&entity=coin');
    const centre = async () => {
      const picture = await site.stage();
      return picture.at((picture.width >> 1) - 5, (picture.height >> 1) - 5);
    };
    expect(await centre()).toEqual(TILE_COLORS[2]);
    await site.find('bold');
    await keys('ArrowLeft', 'ArrowLeft');
    expect(await centre()).not.toEqual(TILE_COLORS[2]);
    await page.click('#results a');
    expect(await centre()).toEqual(TILE_COLORS[2]);
  });

  test('in a frame whose history refuses, links work and files come from the host', async () => {
    const url = site.urlOf('room');
    const files = { 'files/images/colors.png': new URL('files/images/colors.png', url).href };
    const host = `<script>levelportFiles = ${JSON.stringify(files)};
      history.pushState = history.replaceState = () => { throw new Error('Refused.'); };</script>`;
    const page = await site.open(undefined, '#q=zebra');
    await page.evaluate(
      (srcdoc) =>
        document.body.replaceChildren(
          Object.assign(document.createElement('iframe'), { srcdoc, width: 780, height: 490 }),
        ),
      readFileSync(new URL(url), 'utf8').replace('<title>', `${host}<title>`),
    );
    const frame = page.frameLocator('iframe');
    await frame.getByRole('link', { name: 'door' }).click();
    await frame.getByRole('link', { name: 'Oak door' }).click();
    expect(await frame.locator('#details h2').textContent()).toBe('Oak door');
    await frame.locator('canvas[aria-busy=false]').waitFor();
    expect(await frame.locator('#notices').innerText()).toBe('');
  });
}
