import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { launchBrowser } from '../../test/support/browser.js';
import { download, drop, serveConverter } from '../../test/support/converter.js';
import { dataPath, findProgram } from '../../test/support/outside.js';
import { against, type Case } from '../figure.js';
import { levelport, timeSideBySide } from '../measure.js';

const INPUTS = [
  dataPath('monkey-shines', 'rebuilt', 'spaced-out.rsrc'),
  dataPath('quake3', 'packs', 'oa_dm1.pk3'),
];
const RUNS = 5;

const median = (values: number[]) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** From the drop to the saved zip, on a first visit: the library is fetched and compiled within it. */
async function secondsInPage(browser, url: string, input: string): Promise<number> {
  const page = await browser.newPage();
  await page.goto(url);
  // The clock starts in the page, as it takes the driver a while to begin a drag.
  await page.evaluate("addEventListener('dragenter', () => (window.start ??= Date.now()), true)");
  await drop(page, input);
  await page.locator('.card').first().waitFor();
  await download(page);
  const seconds = (Date.now() - (await page.evaluate('start'))) / 1000;
  await page.close();
  return seconds;
}

const web: Case = async function* ({ scratch, skip }) {
  if (!findProgram('chromium') || !INPUTS.every(existsSync))
    return skip('needs chromium and the real files');
  const [server, browser] = await Promise.all([serveConverter(), launchBrowser()]);
  const out = join(scratch, 'out');
  const once = { runs: 1, beforeEach: () => rmSync(out, { recursive: true, force: true }) };
  try {
    for (const input of INPUTS) {
      const [inPage, byCommand]: number[][] = [[], []];
      for (let round = 0; round < RUNS; round++) {
        byCommand.push(...timeSideBySide([levelport('convert', input, '-o', out)], once));
        inPage.push(await secondsInPage(browser, server.url, input));
      }
      const [ours, theirs] = [median(inPage), median(byCommand)];
      const name = `${basename(input)} from drop to zip in Chromium, against the command's time`;
      yield { name, value: ours / theirs, unit: 'x', atMost: 2, detail: against(ours, theirs) };
    }
  } finally {
    await browser.close();
    server.stop();
  }
};

export default web;
