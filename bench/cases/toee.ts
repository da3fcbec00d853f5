import { createHash } from 'node:crypto';
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sharp } from '../../test/builders/toee/art.js';
import { buildMap, buildMes, pieceName, under } from '../../test/builders/toee/map.js';
import { dataPath } from '../../test/support/outside.js';
import { against, type Case, type Figure, START_UP_SECONDS } from '../figure.js';
import { levelport, node, peakMegabytes, run, timeSideBySide } from '../measure.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const CANVAS = { columns: 66, rows: 71 };
const SGOS = 'sgos/modules/zmod_sgos';
/** From a picture with little padding to one in which only 42 pieces of 1,044 are painted. */
const REAL_MAPS = [
  [SGOS, 'CO8_SHOPMAP', 'CO8_SHOPMAP-day'],
  [SGOS, 'ZMOD_SHATTERED_SUMBERTON', 'ZMOD_SHATTERED_SUMBERTON'],
  [SGOS, 'ZMOD_SHATTERED_LAB', 'ZMOD_SHATTERED_LAB'],
  ['falcons_hollow', 'SK_MARKET_SQUARE', 'SK_MARKET_SQUARE'],
];

/** The least that any thumbnail must do. It is handed the distinct pieces and their size. */
const DECODE_ONLY = `
  const sharp = require('sharp');
  const { files, side } = JSON.parse(require('fs').readFileSync(process.argv[1], 'utf8'));
  Promise.all(files.map((file) => sharp(file).resize(side, side).raw().toBuffer()));`;

function distinctPieces(folder: string): string[] {
  const digest = (file: string) => createHash('sha1').update(readFileSync(file)).digest('hex');
  const files = readdirSync(folder).map((name) => join(folder, name));
  return [...new Map(files.map((file) => [digest(file), file])).values()];
}

function thumbnailAgainstSharp(
  name: string,
  map: string,
  art: string,
  scratch: string,
  runs: number,
): Figure {
  const [out, job] = [join(scratch, 'out'), join(scratch, 'job.json')];
  const clear = () => rmSync(out, { recursive: true, force: true });
  run(levelport('convert', map, '--to', 'json', '-o', out));
  const id = map.split(/[/\\]/).at(-1)!;
  const { viewBounds } = JSON.parse(readFileSync(join(out, id, 'json/level.json'), 'utf8'))
    .areas[0];
  const side = Math.ceil((256 * 512) / Math.max(viewBounds.width, viewBounds.height));
  const files = distinctPieces(art);
  writeFileSync(job, JSON.stringify({ files, side }));

  const [ours, theirs] = timeSideBySide(
    [levelport('thumbnail', map, '-o', out), { ...node('-e', DECODE_ONLY, job), cwd: ROOT }],
    { runs, beforeEach: clear },
  );
  return {
    name: `thumbnail of ${name}, against sharp decoding its ${files.length} distinct pieces`,
    value: ours / theirs,
    unit: 'x',
    atMost: 2 + START_UP_SECONDS / theirs,
    detail: against(ours, theirs),
  };
}

/** A map of 15 x 15 sectors, with no two pieces of its art alike, by day and by night. */
async function writeLargestMap(module: string): Promise<void> {
  const sectors = Array.from({ length: 225 }, (_, index) => [index % 15, Math.floor(index / 15)]);
  const tileAt = (x: number, y: number) => ({
    material: 2 + (((x >> 4) + (y >> 4)) % 8),
    blocked: x % 24 === 0 && y % 24 > 3 ? 0x49 : 0,
    flyOver: y % 24 === 0 && x % 24 > 3 ? 0x7 : 0,
  });
  const files = {
    ...under('maps/LARGEST', buildMap({ sectors, tileAt })),
    'rules/MapList.mes': buildMes({ 5001: 'LARGEST, 481, 481' }),
    'art/ground/ground.mes': buildMes({ 1: 'day', 1001: 'night' }),
  };
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(module, path)), { recursive: true });
    writeFileSync(join(module, path), contents);
  }

  // Blurred noise packs to about the size of real painted pieces.
  const size = { width: 512, height: 512, channels: 3 };
  const noise = Buffer.from(
    Array.from({ length: 512 * 512 * 3 }, (_, at) => Math.imul(at * at + at, 0x9e3779b1) >>> 24),
  );
  const texture = await sharp(noise, { raw: size }).blur(1).raw().toBuffer();
  const [day, night] = ['day', 'night'].map((name) => join(module, 'art/ground', name));
  for (const folder of [day, night]) mkdirSync(folder);
  for (let row = 0; row < CANVAS.rows; row++) {
    const pieces = Array.from({ length: CANVAS.columns }, async (_, column) => {
      const name = pieceName(row, column);
      await sharp(texture, { raw: size })
        .extract({ left: 3 * column, top: 3 * row, width: 256, height: 256 })
        .jpeg({ quality: 85 })
        .toFile(join(day, name));
      linkSync(join(day, name), join(night, name));
    });
    await Promise.all(pieces);
  }
}

const measure: Case = async function* ({ scratch, skip }) {
  const real = dataPath('toee');
  if (!existsSync(real)) skip('thumbnails of real maps need the real files in toee');
  for (const [mod, map, art] of existsSync(real) ? REAL_MAPS : []) {
    yield thumbnailAgainstSharp(
      map,
      join(real, mod, 'maps', map),
      join(real, mod, 'art/ground', art),
      scratch,
      15,
    );
  }

  const module = join(scratch, 'module');
  const [map, out] = [join(module, 'maps/LARGEST'), join(scratch, 'out')];
  await writeLargestMap(module);
  yield thumbnailAgainstSharp('a full canvas', map, join(module, 'art/ground/day'), scratch, 3);
  const commands: [args: string[], atMost: number][] = [
    [['thumbnail'], 300],
    [['thumbnail', '--overlay'], 300],
    ...['json', 'tiled', 'tmj', 'png', 'html'].map((to): [string[], number] => [
      ['convert', '--to', to],
      600,
    ]),
  ];
  for (const [[command, ...options], atMost] of commands) {
    rmSync(out, { recursive: true, force: true });
    const start = performance.now();
    const value = peakMegabytes(levelport(command, map, '-o', out, ...options));
    const detail = `${((performance.now() - start) / 1000).toFixed(1)} s`;
    yield {
      name: `${[command, ...options].join(' ')} of a full canvas`,
      value,
      unit: 'MB',
      atMost,
      detail,
    };
  }
};

export default measure;
