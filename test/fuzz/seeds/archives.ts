import { buildRar } from '../../builders/archives/rar.js';
import { packWith7Zip } from '../../builders/archives/seven-zip.js';
import { buildZipOf } from '../../builders/archives/zip-members.js';
import { buildMission } from '../../builders/dark-engine/mission.js';

const FILES = {
  'miss20.mis': buildMission({ boxes: [{ from: [0, 0, 0], to: [4, 4, 7] }] }),
  'fm.ini': 'NiceName=Packed',
};

const zipOf = (methods, options = {}) =>
  buildZipOf(
    Object.entries(FILES).map(([name, contents], index) => ({
      name,
      contents,
      method: methods[index],
    })),
    options,
  );

export default async () => ({
  zip: { 'a.zip': zipOf([8, 0], { comment: 'a comment' }) },
  'zip64 behind a program': {
    'a.exe': Buffer.concat([Buffer.from('MZ'), zipOf([8, 8], { zip64: true })]),
  },
  'shrink and implode': { 'a.zip': zipOf([1, 6]) },
  '7z': { 'a.7z': await packWith7Zip(FILES, '-t7z', '-mx1', '-mhc=off') },
  rar: { 'a.rar': buildRar(FILES) },
});
