/**
 * Members that were unpacked whole and are likely to be read again: an archive inside an archive is
 * read range by range, and a solid archive gives many members at once. Only the few archives last
 * used keep theirs, so memory does not grow with the number searched.
 */
const kept = new Map<object, Map<object, Uint8Array>>();
let keptBytes = 0;

export const UNPACKED_BUDGET_BYTES = 192 * 2 ** 20;
const MOST_ARCHIVES = 3;

function moveToEnd<Value>(map: Map<object, Value>, key: object, value: Value): void {
  map.delete(key);
  map.set(key, value);
}

export function recallUnpacked(archive: object, member: object): Uint8Array | undefined {
  const members = kept.get(archive);
  const bytes = members?.get(member);
  if (!members || !bytes) return undefined;
  moveToEnd(kept, archive, members);
  moveToEnd(members, member, bytes);
  return bytes;
}

/** The newest member is kept whatever its size. */
export function keepUnpacked(archive: object, member: object, bytes: Uint8Array): void {
  const own = kept.get(archive) ?? new Map<object, Uint8Array>();
  keptBytes += bytes.length - (own.get(member)?.length ?? 0);
  moveToEnd(kept, archive, own);
  moveToEnd(own, member, bytes);
  for (const [oldArchive, members] of kept) {
    for (const [oldMember, { length }] of members) {
      const fits = keptBytes <= UNPACKED_BUDGET_BYTES && kept.size <= MOST_ARCHIVES;
      if (fits || oldMember === member) return;
      members.delete(oldMember);
      keptBytes -= length;
    }
    kept.delete(oldArchive);
  }
}
