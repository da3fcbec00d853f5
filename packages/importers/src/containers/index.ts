import {
  archiveFolder,
  type Folder,
  LIMITS,
  type Reporter,
  sumOf,
  type TreeFile,
} from '@levelport/core';
import { HEAD_BYTES } from '../importer.js';
import { bigf } from './bigf/index.js';
import { compactPro } from './compact-pro/index.js';
import type { Container } from './container.js';
import { diskImage } from './disc/index.js';
import { refuseBomb } from './faults.js';
import { followLinks } from './links.js';
import { macWrapper } from './mac/index.js';
import { dmg, rar, selfExtractor, sevenZip } from './seven-zip/index.js';
import { stuffIt } from './stuffit/index.js';
import { packedStreams, tar } from './tar/index.js';
import { troikaDat } from './troika-dat/index.js';
import { prefixedZip, zip } from './zip/index.js';

export { appleDoubleOf } from './mac/apple-double.js';

/** In the order they are tried: the surest first. A tar or a dmg may start like any other. */
const CONTAINERS: readonly Container[] = [
  tar,
  zip,
  sevenZip,
  rar,
  dmg,
  ...packedStreams,
  bigf,
  troikaDat,
  stuffIt,
  macWrapper,
  diskImage,
  compactPro,
  selfExtractor,
  prefixedZip,
];

export async function recogniseContainer(
  file: TreeFile,
  head?: Uint8Array,
): Promise<Container | undefined> {
  const start = head ?? (await file.readRange(0, HEAD_BYTES));
  for (const container of CONTAINERS) {
    if (await container.recognises(file, start)) return container;
  }
  return undefined;
}

/** An archive of any kind as a folder, or `undefined` for a file that is none. */
export async function openArchive(
  file: TreeFile,
  report: Reporter,
  head?: Uint8Array,
): Promise<Folder | undefined> {
  const container = await recogniseContainer(file, head);
  if (!container) return undefined;
  const members = await followLinks(file, await container.list(file, report), report);
  // A member that is too large alone is refused when it is read, which spares the others.
  const readable = (size = 0) => (size <= LIMITS.fileBytes.most ? size : 0);
  const size = sumOf(
    members,
    ({ contents, mac }) => readable(contents.size) + readable(mac?.fork?.size),
  );
  refuseBomb(size, file.size, { file: file.location });
  return archiveFolder(file, members);
}
