import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { against, type Case } from '../figure.js';
import { levelport, peakMegabytes, timeSideBySide } from '../measure.js';

const SAMPLE = fileURLToPath(new URL('../../samples/quake3/court.pk3', import.meta.url));
const FEW = 20;

const batches: Case = async function* ({ scratch, skip }) {
  const output = join(scratch, 'out');
  const beforeEach = () => rmSync(output, { recursive: true, force: true });
  const thumbnails = (input: string, ...more: string[]) =>
    levelport('thumbnail', input, '--view', 'eye', '-o', output, ...more);

  const [few, many] = [FEW, 10 * FEW].map((count) => {
    const folder = join(scratch, `${count}`);
    for (let copy = 0; copy < count; copy++) cpSync(SAMPLE, join(folder, `${copy}.pk3`));
    return thumbnails(folder, '--force');
  });
  const [fewSeconds, manySeconds] = timeSideBySide([few, many], { runs: 3, beforeEach });
  yield {
    name: 'time for ten times the levels',
    value: manySeconds / fewSeconds,
    unit: 'x',
    atMost: 11,
    detail: against(manySeconds, fewSeconds),
  };
  const [fewMegabytes, manyMegabytes] = [few, many].map(peakMegabytes);
  const detail = `${manyMegabytes.toFixed(0)} MB against ${fewMegabytes.toFixed(0)} MB`;
  yield {
    name: 'memory for ten times the levels',
    value: manyMegabytes / fewMegabytes,
    unit: 'x',
    atMost: 1.5,
    detail,
  };

  const game = process.env.LEVELPORT_OPENARENA;
  if (!game || !existsSync(game))
    return skip("the rest needs LEVELPORT_OPENARENA, OpenArena's baseoa folder");
  const sides = [
    thumbnails(game, '--jobs', '1', '--force'),
    thumbnails(game, '--jobs', '2', '--force'),
    thumbnails(game),
  ];
  const [one, two, again] = timeSideBySide(sides, { runs: 5 });
  yield {
    name: 'all OpenArena: two workers as fast as one',
    value: one / two,
    unit: 'x',
    atLeast: 1.2,
    detail: against(two, one),
  };
  yield {
    name: "all OpenArena: a second run's share of the first",
    value: again / two,
    unit: 'x',
    atMost: 0.1,
    detail: against(again, two),
  };
};

export default batches;
