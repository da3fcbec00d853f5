import { copyFileSync, existsSync, linkSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath, findProgram } from '../../test/support/outside.js';
import { against, type Case, type Figure } from '../figure.js';
import { levelport, peakMegabytes, run, timeSideBySide } from '../measure.js';

const DATA = dataPath('dark-engine');
const SMALL_ZIPS = ['test_swapsky.zip', 'vfig_ropechains_v1.zip'];

function folderOfCopies(
  folder: string,
  zips: string[],
  copies: number,
  place = copyFileSync,
): string {
  mkdirSync(folder);
  zips.forEach((zip, index) => {
    for (let copy = 0; copy < copies; copy++) place(zip, join(folder, `${index}-${copy}.zip`));
  });
  return folder;
}

/** One 7-Zip process tests them all, as one levelport lists them all. */
function againstSevenZip(name: string, folder: string, atLeast: number): Figure {
  const sevenZip = { program: '7zz', args: ['t', '*.zip'], cwd: folder };
  const [ours, theirs] = timeSideBySide([levelport('list', folder), sevenZip], { runs: 15 });
  return { name, value: theirs / ours, unit: 'x', atLeast, detail: against(ours, theirs) };
}

const fanMissions: Case = async function* ({ scratch, skip }) {
  if (!existsSync(DATA) || !findProgram('7zz'))
    return skip("needs the real files and Debian's 7zip");
  const small = SMALL_ZIPS.map((name) => join(DATA, 'archives', name));
  const manySmall = folderOfCopies(join(scratch, 'small'), small, 250);
  yield againstSevenZip('list 500 small mission zips, against 7zz t', manySmall, 3);

  const large = join(scratch, 'making-a-profit.zip');
  run({ program: '7zz', args: ['a', large, '.'], cwd: join(DATA, 'fm', 'making-a-profit') });
  const hundred = folderOfCopies(join(scratch, 'hundred'), [large], 100);
  yield againstSevenZip('list 100 Thief 1 zips, read whole, against 7zz t', hundred, 2);

  // Buffers that await collection take a few hundred zips to reach their ceiling.
  const [few, many] = [400, 1200].map((count) => {
    const folder = folderOfCopies(join(scratch, `${count}`), [large], count, linkSync);
    return peakMegabytes(levelport('list', folder));
  });
  const detail = `${many.toFixed(0)} MB against ${few.toFixed(0)} MB`;
  yield {
    name: 'memory for 1,200 zips, against 400',
    value: many / few,
    unit: 'x',
    atMost: 1.2,
    detail,
  };
};

export default fanMissions;
