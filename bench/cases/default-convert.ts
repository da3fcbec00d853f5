import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { against, type Case } from '../figure.js';
import { levelport, node, timeSideBySide } from '../measure.js';

/** No other tool makes plans, so the peer is the first release. */
const defaultConvert: Case = async function* ({ scratch, skip }) {
  const { LEVELPORT_OPENARENA: game, LEVELPORT_BASELINE: baseline } = process.env;
  if (!game || !baseline)
    return skip('needs LEVELPORT_OPENARENA, and LEVELPORT_BASELINE: a built checkout of 85f75b7');
  const out = join(scratch, 'out');
  const args = ['convert', game, '-o', out];
  const [ours, theirs] = timeSideBySide(
    [levelport(...args), node(join(baseline, 'dist/cli.js'), ...args)],
    { runs: 3, beforeEach: () => rmSync(out, { recursive: true, force: true }) },
  );
  const name = 'all OpenArena maps to JSON, Tiled and PNG, against commit 85f75b7';
  yield { name, value: theirs / ours, unit: 'x', atLeast: 2, detail: against(ours, theirs) };
};

export default defaultConvert;
