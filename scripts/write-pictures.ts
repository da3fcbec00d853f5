// Draws the pictures in the docs, all from the project's own samples. It needs Chromium.
import { mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { launchBrowser } from '#test/support/browser.js';
import { runCli } from '#test/support/cli.js';
import { atRest, serveConverter } from '#test/support/converter.js';
import { fromRoot } from './paths.js';

const scratch = mkdtempSync(join(tmpdir(), 'levelport-pictures-'));
const save = (image, name) =>
  image.png({ palette: true, dither: 0.5 }).toFile(fromRoot(`docs/images/${name}.png`));

let count = 0;

/** The first file that a command writes for a sample. */
function drawn(command, sample, ...options) {
  const args = [
    command,
    fromRoot(`samples/${sample}`),
    '--json',
    '-o',
    join(scratch, `${count++}`),
    ...options,
  ];
  return runCli(args).json.levels[0].files[0];
}

async function saveOverview() {
  const [width, height, gap] = [440, 300, 6];
  const size = ['--size', `${width}x${height}`];
  const panels = [
    drawn('thumbnail', 'quake3', ...size, '--view', 'eye'),
    drawn('thumbnail', 'monkey-shines', ...size, '--region', '0,0,587,400'),
    drawn('thumbnail', 'toee', ...size, '--level', 'SHRINE'),
    drawn('thumbnail', 'quake3', ...size),
    drawn('thumbnail', 'dark-engine', ...size, '--view', 'eye'),
    drawn('thumbnail', 'starlancer', ...size),
  ].map((input, index) => ({
    input,
    left: (index % 3) * (width + gap),
    top: Math.floor(index / 3) * (height + gap),
  }));
  const create = {
    width: 3 * width + 2 * gap,
    height: 2 * height + gap,
    channels: 3,
    background: '#12151c',
  } as const;
  await sharp({ create })
    .composite(panels)
    .jpeg({ quality: 88, chromaSubsampling: '4:4:4' })
    .toFile(fromRoot('docs/images/overview.jpg'));
}

async function savePages() {
  const site = join(scratch, 'site');
  runCli(['convert', fromRoot('samples'), '--to', 'html,json,tiled', '-o', site]);
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1140, height: 700 } });
  await page.goto(pathToFileURL(join(site, 'index.html')).href);
  await page.waitForFunction('[...document.images].every((image) => image.naturalWidth > 0)');
  await save(sharp(await page.screenshot()), 'gallery');
  await page.locator('article[data-game=quake3] .open').click();
  await page.waitForSelector('canvas[aria-busy=false]');
  await save(sharp(await page.screenshot()), 'viewer');
  await browser.close();
}

async function saveConverter() {
  const [server, browser] = await Promise.all([serveConverter(), launchBrowser()]);
  const page = await browser.newPage({ viewport: { width: 1200, height: 980 } });
  await page.goto(server.url);
  for (const name of ['Quake 3', 'Thief', 'Temple of Elemental Evil', 'Monkey Shines', 'Tiled']) {
    await page.getByRole('button', { name, exact: true }).click();
    await atRest(page);
  }
  await page.mouse.move(0, 0);
  await save(sharp(await page.screenshot()), 'converter');
  await browser.close();
  server.stop();
}

mkdirSync(fromRoot('docs/images'), { recursive: true });
await saveOverview();
await save(sharp(drawn('convert', 'monkey-shines', '--to', 'png', '--overlay')), 'overlay');
await savePages();
await saveConverter();
await rm(scratch, { recursive: true });
