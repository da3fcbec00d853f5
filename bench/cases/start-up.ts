import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { against, type Case, START_UP_SECONDS } from '../figure.js';
import { levelport, node, timeSideBySide } from '../measure.js';

const RUNS = 15;
const sample = (path: string) => fileURLToPath(new URL(`../../samples/${path}`, import.meta.url));
const EMPTY_MAP =
  '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>';

/** The least that a run with an image takes: the limits need a worker, and the image needs sharp. */
const WORKER_WITH_SHARP = `new (require('node:worker_threads').Worker)("require('sharp')", { eval: true })`;

export default (async function* ({ scratch, skip }) {
  const { LEVELPORT_BASELINE: baseline } = process.env;
  if (!baseline) return skip('needs LEVELPORT_BASELINE: a built checkout of 85f75b7');
  const [map, out] = ['empty.tmx', 'out'].map((name) => join(scratch, name));
  writeFileSync(map, EMPTY_MAP);
  const rounds = { runs: RUNS, beforeEach: () => rmSync(out, { recursive: true, force: true }) };
  const added = (name: string, [ours, theirs]: number[]) =>
    ({ name, value: ours - theirs, unit: 's', detail: against(ours, theirs) }) as const;

  const inputs = {
    'an empty Tiled map': [map],
    'the Monkey Shines sample': [sample('monkey-shines/moonlit-temple.bin')],
    'a map of the ToEE sample': [sample('toee/wayside.dat'), '--level', 'SHRINE'],
  };
  for (const [name, input] of Object.entries(inputs)) {
    const args = ['convert', ...input, '-o', out];
    const sides = [levelport(...args), node(join(baseline, 'dist/cli.js'), ...args)];
    yield {
      ...added(`${name}, more than commit 85f75b7`, timeSideBySide(sides, rounds)),
      atMost: START_UP_SECONDS,
    };
  }
  const sides = [WORKER_WITH_SHARP, ''].map((program) =>
    node('--input-type=commonjs', '-e', program),
  );
  yield added('a bare worker that loads sharp, more than Node', timeSideBySide(sides, rounds));
} satisfies Case);
