import type { Member, Reporter, TreeFile } from '@levelport/core';
import { BigfArchive, type BigfEntry } from './archive.js';
import { expandRefPack } from './refpack.js';
import { LONGEST_REFPACK_HEADER, readRefPackHeader } from './refpack-header.js';

/** The directory has no flag for it: games expand a member exactly when it starts `10 FB`. */
const PACKED_FLAGS = 0x10;

/** The size that a member expands to, or `undefined` for one that is used as it is stored. */
export async function expandedSizeOf(
  archive: BigfArchive,
  entry: BigfEntry,
): Promise<number | undefined> {
  if (archive.isCutOff(entry)) return undefined;
  const header = readRefPackHeader(await archive.read(entry, LONGEST_REFPACK_HEADER));
  return header?.flags === PACKED_FLAGS ? header.expandedSize : undefined;
}

/** The members as the game sees them: those that are packed read as their expansion. */
export async function listBigfMembers(file: TreeFile, report: Reporter): Promise<Member[]> {
  const archive = await BigfArchive.open(file, report);
  const members: Member[] = [];
  for (const entry of archive.entries) {
    const expandedSize = await expandedSizeOf(archive, entry);
    const read = async () => {
      const stored = await archive.read(entry);
      if (expandedSize === undefined) return stored;
      return expandRefPack(stored, { file: `${file.location}/${entry.name}` });
    };
    members.push({ path: entry.name, contents: { size: expandedSize ?? entry.storedSize, read } });
  }
  return members;
}
