import {
  attemptAsync,
  contentsOf,
  extensionOf,
  foldName,
  host,
  sumOf,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import type { StoredMember } from '../container.js';
import { refuseBomb } from '../faults.js';
import type { Placed } from './runs.js';

const CHUNK_BYTES = 2 ** 20;
const LONGEST_HFS_NAME = 31;

const forksOf = ({ contents, mac }: StoredMember): Placed[] =>
  [contents, mac?.fork ?? []].flat().filter(({ size }) => size > 0);

async function digestOf(fork: Placed): Promise<string> {
  const { size, readRange } = fork;
  if (!readRange) return digestOf(contentsOf(await fork.read()));
  let digest = `${size}`;
  for (let at = 0; at < size; at += CHUNK_BYTES)
    digest += ` ${host.crc32(await readRange(at, Math.min(CHUNK_BYTES, size - at)))}`;
  return digest;
}

/** The ISO side's forks that are the Mac side's very bytes. */
function sharedForks(mac: StoredMember[], iso: StoredMember[]): Placed[] {
  // 7-Zip does not say where a file of HFS+ lies, so its name has to do.
  const isPlaced = mac.every(({ contents }) => 'start' in contents);
  const keyed = (member: StoredMember) =>
    forksOf(member).map((fork) => {
      const place = isPlaced ? fork.start : foldName(member.path);
      return { fork, key: `${place} ${fork.size}` };
    });
  const keys = new Set(mac.flatMap(keyed).map(({ key }) => key));
  return iso.flatMap(keyed).flatMap(({ fork, key }) => (keys.has(key) ? fork : []));
}

/** Those of `others` that are copies of a `known` one. Only forks of equal sizes are read. */
async function copiesAmong(others: Placed[], known: Placed[], image: TreeFile): Promise<Placed[]> {
  const alike = (these: Placed[], those: Placed[]) => {
    const sizes = new Set(those.map(({ size }) => size));
    return these.filter(({ size }) => sizes.has(size));
  };
  const suspects = alike(others, known);
  const originals = alike(known, suspects);
  const bytes = sumOf([...suspects, ...originals], ({ size }) => size);
  refuseBomb(bytes, image.size, { file: image.location });
  const digests = new Map<Placed, string | undefined>();
  for (const fork of [...originals, ...suspects])
    digests.set(fork, await attemptAsync(() => digestOf(fork)));
  const taken = new Set(originals.flatMap((fork) => digests.get(fork) ?? []));
  return suspects.filter((fork) => taken.has(digests.get(fork)!));
}

/** HFS cuts a name at 31 characters, so a file that is only data goes by its whole name on the ISO side. */
function withWholeNames(mac: StoredMember[], iso: StoredMember[]): StoredMember[] {
  const placeOf = ({ contents }: { contents: Placed }) => `${contents.start} ${contents.size}`;
  const placed = iso.filter(({ contents }) => 'start' in contents && contents.size > 0);
  const isoPaths = new Map(placed.map((member) => [placeOf(member), member.path]));
  const isCut = (path: string) => path.split('/').some(({ length }) => length >= LONGEST_HFS_NAME);
  return mac.map((member) => {
    const path = !member.mac?.fork?.size && isCut(member.path) && isoPaths.get(placeOf(member));
    return path && path.length > member.path.length ? { ...member, path } : member;
  });
}

/** A hybrid disc shows one tree to a Mac and another to a PC. This has each file of either once. */
export async function joinSides(image: TreeFile, mac: StoredMember[], iso: StoredMember[]) {
  const twins = new Set(sharedForks(mac, iso));
  const isOwn = (fork: Placed) => !twins.has(fork);
  const others = iso.flatMap(forksOf).filter(isOwn);
  for (const copy of await copiesAmong(others, mac.flatMap(forksOf), image)) twins.add(copy);
  const taken = new Set(mac.map(({ path }) => foldName(path)));
  const apart = (path: string) =>
    taken.has(foldName(path)) ? `${withoutExtension(path)} (ISO)${extensionOf(path)}` : path;
  const own = iso.filter((member) => forksOf(member).some(isOwn));
  return [
    ...withWholeNames(mac, iso),
    ...own.map((member) => ({ ...member, path: apart(member.path) })),
  ];
}
