import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { dataPath } from '../../test/support/outside.js';
import { against, type Case } from '../figure.js';
import { levelport, node, timeSideBySide } from '../measure.js';

const EXPAND_WITH_QFS = fileURLToPath(new URL('../peers/expand-with-qfs.cjs', import.meta.url));

const starlancer: Case = async function* ({ scratch, skip }) {
  const archive = dataPath('starlancer/made/game/resource.hog');
  if (!existsSync(archive)) return skip('needs a resource.hog with the 44 missions');
  const out = join(scratch, 'out');
  const [ours, theirs] = timeSideBySide(
    [levelport('convert', archive, '--to', 'json', '-o', out), node(EXPAND_WITH_QFS, archive)],
    { runs: 9, beforeEach: () => rmSync(out, { recursive: true, force: true }) },
  );
  yield {
    name: '44 missions to JSON with their scripts, against qfs-compression only expanding them',
    value: ours / theirs,
    unit: 'x',
    atMost: 7,
    detail: against(ours, theirs),
  };
};

export default starlancer;
