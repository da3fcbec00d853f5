import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tempFolder } from '#test/support/folders.js';
import { hueOf } from './site.js';

export function failures(site) {
  test('a page without its files names them, and shows what it can', async () => {
    const folder = tempFolder({ 'index.html': readFileSync(new URL(site.urlOf('house'))) });
    const page = await site.visit(pathToFileURL(join(folder, 'index.html')).href);
    await site.stage();
    expect(await page.innerText('#notices')).toMatch(/2 files .*worlds\.js.*files\/images/);
    expect(await page.isVisible('#tools select')).toBe(true);
    expect(site.takeErrors().filter((error) => !/FILE_NOT_FOUND/.test(error))).toEqual([]);
  });

  test('an address that names what is not there says so', async () => {
    const page = await site.open('room', '#entity=ghost&view=attic&at=1,x&storey=9');
    expect(await page.innerText('.fault')).toContain('no entity “ghost”');
    expect(await page.innerText('#notices')).toContain('no view “attic”');
    expect(hueOf((await site.stage()).nearCentre.map((value) => value - 40))).toBe('green');
  });

  test('a lost WebGL context is told of, and redrawn when it returns', async () => {
    const page = await site.open('house', '#entity=safe');
    const loser = await page.evaluateHandle(() =>
      document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
    );
    await loser.evaluate((extension) => extension.loseContext());
    await page.getByText('taken the 3D view away').waitFor();
    await loser.evaluate((extension) => extension.restoreContext());
    await page.getByText('taken the 3D view away').waitFor({ state: 'detached' });
    expect(hueOf((await site.stage()).nearCentre)).toBe('green');
  });
}
