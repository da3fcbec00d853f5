import { crc32 } from 'node:zlib';
import {
  type Contents,
  checkLimit,
  type LevelportError,
  type Member,
  type TreeFile,
  unpackingFailed,
  unpacksTooFar,
} from '@levelport/core';
import { checksumFailed, encrypted } from '../faults.js';
import { keepUnpacked, recallUnpacked, UNPACKED_BUDGET_BYTES } from '../unpacked.js';
import { type ListedMember, type Listing, listArchive } from './listing.js';
import { runSevenZip } from './program.js';

/** Where an archive is not solid, a member this small costs less than starting 7-Zip again. */
const SMALL_MEMBER_BYTES = 2 ** 20;

/** Unpacks an archive's members in as few passes as memory allows. */
class Unpacker {
  readonly #wanted = new Set<ListedMember>();
  readonly #failures = new Map<ListedMember, LevelportError>();
  readonly #listed = new Map<Contents, ListedMember>();
  #lastPass: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly file: TreeFile,
    private readonly listing: Listing,
  ) {}

  members(): Member[] {
    return this.listing.members.map((member) => {
      const contents = { size: member.size, read: () => this.#read(member), batch: this };
      this.#listed.set(contents, member);
      return { path: member.path, contents };
    });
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
    let bytes = recallUnpacked(this.file, member);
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
    const takesAll = solid && !this.#wanted.has(member);
    const start = members.indexOf(member);
    let room = UNPACKED_BUDGET_BYTES - member.size;
    return [...members.slice(start + 1), ...members.slice(0, start)].filter((other) => {
      if (!takesAll && !this.#wanted.has(other)) return false;
      if (other.size > (solid ? room : Math.min(room, SMALL_MEMBER_BYTES))) return false;
      if (other.encrypted || this.#failures.has(other)) return false;
      if (recallUnpacked(this.file, other)) return false;
      room -= other.size;
      return true;
    });
  }

  /** One pass. 7-Zip writes the members one after another, and their sizes tell them apart. */
  async #unpack(target: ListedMember, companions: ListedMember[]) {
    const paths = new Set([target, ...companions].map(({ path }) => path));
    const pass = this.listing.members.filter(({ path, size }) => size > 0 && paths.has(path));
    const total = pass.reduce((sum, { size }) => sum + size, 0);
    checkLimit('fileBytes', total, this.#placeOf(target));

    const outputs = pass.map(({ size }) => new Uint8Array(size));
    let [done, filled] = [0, 0];
    const write = (chunk: Uint8Array) => {
      for (let at = 0; at < chunk.length; ) {
        const output = outputs[done];
        if (!output) throw unpacksTooFar(total, this.#placeOf(target));
        const part = chunk.subarray(at, at + output.length - filled);
        output.set(part, filled);
        [at, filled] = [at + part.length, filled + part.length];
        if (filled === output.length) [done, filled] = [done + 1, 0];
      }
    };
    const run = { members: [...paths], write };
    const { complaint } = await runSevenZip(['x', '-so'], this.file, run);

    let result: Uint8Array | undefined;
    pass.forEach((member, index) => {
      this.#wanted.delete(member);
      const bytes = outputs[index]!;
      const failure = this.#verify(member, index < done ? bytes : undefined, complaint);
      if (!failure) keepUnpacked(this.file, member, bytes);
      else if (this.listing.solid || member === target) this.#failures.set(member, failure);
      if (!failure && member === target) result = bytes;
    });
    if (result) this.#failures.delete(target);
    return result;
  }

  #verify(member: ListedMember, bytes: Uint8Array | undefined, complaint: string | undefined) {
    if (!bytes || (complaint && member.crc === undefined)) {
      return unpackingFailed(complaint ?? 'it ends early', this.#placeOf(member));
    }
    if (member.crc === undefined) return undefined;
    const crc = crc32(bytes);
    return crc === member.crc ? undefined : checksumFailed(member.crc, crc, this.#placeOf(member));
  }

  #placeOf({ path }: ListedMember) {
    return { file: `${this.file.location}/${path}` };
  }
}

export async function openMembers(file: TreeFile, format: string): Promise<Member[]> {
  return new Unpacker(file, await listArchive(file, format)).members();
}
