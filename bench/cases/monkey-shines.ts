import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath, findProgram } from '../../test/support/outside.js';
import { against, type Case } from '../figure.js';
import { levelport, run, timeSideBySide } from '../measure.js';

const monkeyShines: Case = async function* ({ scratch, skip }) {
  const world = dataPath('monkey-shines/rebuilt/spaced-out.rsrc');
  const program = findProgram('tmxrasterizer');
  if (!existsSync(world) || !program) return skip('needs spaced-out.rsrc and tmxrasterizer');
  run(levelport('convert', world, '--to', 'tiled', '-o', scratch));
  const rasterizing = ['main', 'bonus'].map((group) => ({
    program,
    args: [
      ...['--no-smoothing', '--hide-layer', 'markers', '--hide-layer', 'Ranges'],
      join(scratch, `spaced-out/tiled/${group}.world`),
      join(scratch, `${group}.png`),
    ],
    env: { QT_QPA_PLATFORM: 'offscreen' },
  }));
  const out = join(scratch, 'out');
  const [ours, theirs] = timeSideBySide(
    [levelport('convert', world, '--to', 'png', '-o', out), rasterizing],
    { beforeEach: () => rmSync(out, { recursive: true, force: true }) },
  );
  yield {
    name: 'Spaced Out from its fork to PNG, against tmxrasterizer drawing its exported worlds',
    value: theirs / ours,
    unit: 'x',
    atLeast: 2,
    detail: against(ours, theirs),
  };
};

export default monkeyShines;
