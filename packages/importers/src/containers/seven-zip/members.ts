import {
  Cache,
  type Contents,
  checkLimit,
  encodeLatin1,
  host,
  type LevelportError,
  sumOf,
  type TreeFile,
  unpackingFailed,
  unpacksTooFar,
} from '@levelport/core';
import type { StoredMember } from '../container.js';
import { checksumFailed, encrypted } from '../faults.js';
import { type Format, type ListedMember, type Listing, listArchive, SWITCHES } from './listing.js';
import { runSevenZip } from './program.js';

/** Where an archive is not solid, a member this small costs less than starting 7-Zip again. */
const SMALL_MEMBER_BYTES = 2 ** 20;
/** An archive that has needed this many passes is being read all through. */
const MOST_SPARING_PASSES = 4;

/** Unpacks an archive's members in as few passes as memory allows. */
class Unpacker {
  readonly #wanted = new Set<ListedMember>();
  readonly #failures = new Map<ListedMember, LevelportError>();
  readonly #listed = new Map<Contents, ListedMember>();
  #passes = 0;
  #lastPass: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly file: TreeFile,
    private readonly listing: Listing,
  ) {}

  members(): StoredMember[] {
    const { members } = this.listing;
    const forks = members.filter(({ listedName, streamOf }) => listedName === `${streamOf}:rsrc`);
    const forkOf = new Map(forks.map((fork) => [fork.streamOf, this.#contentsOf(fork)]));
    return members.flatMap((member) => {
      const { path, storedPath, link, listedName, streamOf } = member;
      const fork = forkOf.get(listedName);
      const mac = fork && { type: '', creator: '', fork };
      return streamOf ? [] : { path, storedPath, contents: this.#contentsOf(member), link, mac };
    });
  }

  #contentsOf(member: ListedMember): Contents {
    const contents = { size: member.size, read: () => this.#read(member), batch: this };
    this.#listed.set(contents, member);
    return contents;
  }

  /** Only takes note. The first read of any of them unpacks the rest along with it. */
  async prefetch(wanted: readonly Contents[]): Promise<void> {
    for (const contents of wanted) this.#wanted.add(this.#listed.get(contents)!);
  }

  /** Reads take turns, so that each can gain from the pass before it. */
  #read(member: ListedMember): Promise<Uint8Array> {
    const bytes = this.#lastPass.then(() => this.#recallOrUnpack(member));
    this.#lastPass = bytes.then(
      () => {},
      () => {},
    );
    return bytes;
  }

  async #recallOrUnpack(member: ListedMember): Promise<Uint8Array> {
    if (member.size === 0) return new Uint8Array();
    if (member.encrypted) throw encrypted('This member', this.#placeOf(member));
    let bytes = this.file.cache.get<Uint8Array>(member);
    if (!bytes && !this.#failures.has(member)) {
      bytes = await this.#unpack(member, this.#companionsOf(member));
      // Another member's damage puts what follows it out of step.
      if (!bytes && !this.listing.solid) bytes = await this.#unpack(member, []);
    }
    if (!bytes) throw this.#failures.get(member);
    return bytes;
  }

  /** A read that nobody announced is likely to be followed by more, so all count as wanted then. */
  #companionsOf(member: ListedMember): ListedMember[] {
    const { members, solid } = this.listing;
    const takesAll = (solid && !this.#wanted.has(member)) || ++this.#passes > MOST_SPARING_PASSES;
    const start = members.indexOf(member);
    let room = Cache.BUDGET_BYTES - member.size;
    return [...members.slice(start + 1), ...members.slice(0, start)].filter((other) => {
      if (!takesAll && !this.#wanted.has(other)) return false;
      if (other.size > (solid ? room : Math.min(room, SMALL_MEMBER_BYTES))) return false;
      if (other.size === 0 || other.encrypted || this.#failures.has(other)) return false;
      if (this.file.cache.get(other)) return false;
      room -= other.size;
      return true;
    });
  }

  /** One pass, which keeps what it unpacks. Gives the target's bytes if they are sound. */
  async #unpack(target: ListedMember, companions: ListedMember[]) {
    const wanted = [target, ...companions];
    const size = sumOf(wanted, ({ size }) => size);
    checkLimit('fileBytes', size, this.#placeOf(target));
    const outputs = new Map(wanted.map((member) => [member, new Uint8Array(member.size)]));
    // A file's name brings its streams with it.
    const fileOf = ({ listedName, streamOf }: ListedMember) => streamOf ?? listedName;
    const files = new Set(wanted.map(fileOf));
    const named = this.listing.members.filter((member) => files.has(fileOf(member)));
    const names = new Set(named.map(({ listedName }) => listedName));
    let { finished, complaint } = await this.#run(outputs, target, names);
    // 7-Zip lists a line break in a name as `_`, and then does not know the member by that name.
    if (finished.size < outputs.size && !complaint) {
      ({ finished, complaint } = await this.#run(outputs, target));
    }

    // The cache forgets the oldest first, which should be the member that is needed last.
    for (const [member, bytes] of [...outputs].reverse()) {
      this.#wanted.delete(member);
      const failure = this.#verify(member, finished.has(member) ? bytes : undefined, complaint);
      if (!failure) {
        this.#failures.delete(member);
        this.file.cache.set(member, bytes, bytes.length);
      } else if (this.listing.solid || member === target) this.#failures.set(member, failure);
    }
    return this.#failures.has(target) ? undefined : outputs.get(target);
  }

  /** 7-Zip writes the named members, or all, one after another, and their sizes tell them apart. */
  async #run(outputs: Map<ListedMember, Uint8Array>, target: ListedMember, names?: Set<string>) {
    const queue = this.listing.members.filter(
      ({ listedName, size }) => size > 0 && (!names || names.has(listedName)),
    );
    const finished = new Set<ListedMember>();
    let [done, filled] = [0, 0];
    const write = (chunk: Uint8Array) => {
      for (let at = 0; at < chunk.length; ) {
        const member = queue[done];
        if (!member) throw unpacksTooFar(target.size, this.#placeOf(target));
        const part = chunk.subarray(at, at + member.size - filled);
        outputs.get(member)?.set(part, filled);
        [at, filled] = [at + part.length, filled + part.length];
        if (filled < member.size) continue;
        if (outputs.has(member)) finished.add(member);
        [done, filled] = [done + 1, 0];
      }
    };
    // Where all are named, it is much quicker to name none.
    const isAll = !names || queue.length === this.listing.members.length;
    const members = isAll ? undefined : Array.from(names, encodeLatin1);
    const command = ['x', '-so', ...SWITCHES[this.listing.format]];
    return { finished, ...(await runSevenZip(command, this.file, { members, write })) };
  }

  #verify(member: ListedMember, bytes: Uint8Array | undefined, complaint: string | undefined) {
    if (!bytes || (complaint && member.crc === undefined)) {
      return unpackingFailed(complaint ?? 'it ends early', this.#placeOf(member));
    }
    if (member.crc === undefined) return undefined;
    const crc = host.crc32(bytes);
    return crc === member.crc ? undefined : checksumFailed(member.crc, crc, this.#placeOf(member));
  }

  #placeOf({ path }: ListedMember) {
    return { file: `${this.file.location}/${path}` };
  }
}

export async function openMembers(file: TreeFile, format: Format): Promise<StoredMember[]> {
  return new Unpacker(file, await listArchive(file, format)).members();
}
