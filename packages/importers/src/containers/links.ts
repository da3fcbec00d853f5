import {
  archiveFolder,
  attemptAsync,
  type Contents,
  checkLimit,
  counted,
  decodeAs,
  type Entry,
  type Folder,
  listSome,
  type Member,
  type Reporter,
  splitPath,
  type TreeFile,
} from '@levelport/core';
import type { StoredMember } from './container.js';

/** A symbolic link's data is its target, and no system allows a longer one. */
const LONGEST_LINK_BYTES = 4096;
/** As on Linux. */
const MOST_HOPS = 40;
const ABSOLUTE = /^([/\\]|[a-z]:)/i;

/** Each link's target, by the link's contents. One that cannot be read has an empty target. */
async function readTargets(stored: StoredMember[]): Promise<Map<Contents, string>> {
  const links = stored.filter(({ link }) => link !== undefined);
  const inData = links.filter(
    ({ link, contents }) => link === true && contents.size <= LONGEST_LINK_BYTES,
  );
  const targets = new Map(
    links.map(({ contents, link }) => [contents, link === true ? '' : link!]),
  );
  await inData[0]?.contents.batch?.prefetch(inData.map(({ contents }) => contents));
  for (const { contents } of inData) {
    const bytes = await attemptAsync(() => contents.read());
    if (bytes) targets.set(contents, decodeAs(bytes, 'utf-8'));
  }
  return targets;
}

/** What an entry stands for, or `undefined` for a link that leads out, in circles or to nothing. */
function follow(entry: Entry, links: Map<Contents, string>, hops = { made: 0 }): Entry | undefined {
  if (entry.kind === 'folder' || !links.has(entry.contents)) return entry;
  const target = links.get(entry.contents)!;
  if (++hops.made > MOST_HOPS || !target || ABSOLUTE.test(target)) return undefined;
  let reached: Entry | undefined = entry.parent;
  for (const name of splitPath(target)) {
    if (reached?.kind !== 'folder') return undefined;
    const next: Entry | undefined = name === '..' ? reached.parent : reached.named(name)[0];
    reached = next && follow(next, links, hops);
  }
  return reached;
}

/** Puts the file or files that each link leads to in its place. Nothing outside is ever reached. */
export async function followLinks(
  archive: TreeFile,
  stored: StoredMember[],
  report: Reporter,
): Promise<Member[]> {
  const links = await readTargets(stored);
  if (links.size === 0) return stored;

  const place = { file: archive.location };
  const members: Member[] = [];
  const macOf = new Map(stored.map(({ contents, mac }) => [contents, mac]));
  const strays = new Set<string>();
  let entries = 0;
  const addAll = (folder: Folder, prefix: string, above: Folder[]) => {
    checkLimit('nesting', above.length, place);
    for (const entry of folder.entries()) {
      checkLimit('archiveMembers', ++entries, place);
      const [path, target] = [prefix + entry.name, follow(entry, links)];
      if (target?.kind === 'file') {
        const { storedPath } = entry as TreeFile;
        const { contents } = target;
        members.push({ path, storedPath, contents, mac: macOf.get(contents) });
      } else if (target && !above.includes(target)) addAll(target, `${path}/`, [...above, target]);
      // A link back to a folder above it would only repeat that folder for ever.
      else if (!target) strays.add(entry.address.at(-1)!);
    }
  };
  const root = archiveFolder(archive, stored);
  addAll(root, '', [root]);
  if (strays.size > 0) {
    const message = `Links that lead to nothing within the archive are not followed. That leaves out ${counted(strays.size, 'member')}: ${listSome([...strays])}.`;
    report.warn('dangling-reference', message, place, 'Put a copy of the file in its place.');
  }
  return members;
}
