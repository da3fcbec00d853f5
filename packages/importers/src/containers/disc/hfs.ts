// The Hierarchical File System, as in "Inside Macintosh: Files", chapter 2.
import { appendTo, ByteReader, checkLimit, type TreeFile } from '@levelport/core';
import { macName } from '../mac/members.js';
import { contentsOfRuns, type DiscFile, MOST_DISC_FILES, type Run } from './runs.js';

const NODE_BYTES = 512;
const LEAF = 0xff;
const ID = { root: 2, overflow: 3, catalogue: 4 };
const RECORD = { folder: 1, file: 2 };
const FORK = { data: 0, resources: 0xff };

interface Named {
  parent: number;
  name: string;
}

/** The records of a B-tree in the order of their keys, each from its key to its node's end. */
function* leafRecords(tree: ByteReader): Generator<ByteReader> {
  const seen = new Set<number>();
  for (let number = tree.seek(24).u32(); number !== 0; ) {
    const node = tree.slice(number * NODE_BYTES, NODE_BYTES);
    if (seen.has(number)) node.fail('a further node', 'a loop');
    seen.add(number);
    number = node.u32();
    if (node.seek(8).u8() !== LEAF) node.fail('a leaf node', 'another kind', 8);
    const count = node.seek(10).u16();
    for (let index = 1, last = 0; index <= count; index++) {
      const start = node.seek(NODE_BYTES - 2 * index).u16();
      if (start < last + 8) node.fail('records in order', 'two that overlap');
      last = start;
      // A deleted record has a key of no length.
      if (node.seek(start).u8() > 0) yield node.slice(start, NODE_BYTES - start);
    }
  }
}

/** Tells where forks lie. A record names three extents, and the overflow tree has any others. */
class Extents {
  readonly #further = new Map<string, Run[]>();
  readonly #blockBytes: number;
  readonly #firstBlock: number;

  constructor(header: ByteReader, volumeStart: number) {
    this.#blockBytes = header.seek(20).u32();
    this.#firstBlock = volumeStart + 512 * header.seek(28).u16();
  }

  addOverflow(tree: ByteReader): void {
    for (const record of leafRecords(tree)) {
      const [fork, id] = [record.seek(1).u8(), record.u32()];
      for (const run of this.#three(record.seek(8))) appendTo(this.#further, `${id} ${fork}`, run);
    }
  }

  /** @param record At the first three extents. */
  runsOf(id: number, fork: number, size: number, record: ByteReader): Run[] {
    const runs: Run[] = [];
    let left = size;
    for (const run of [...this.#three(record), ...(this.#further.get(`${id} ${fork}`) ?? [])]) {
      if (left > 0) runs.push({ start: run.start, size: Math.min(run.size, left) });
      left -= run.size;
    }
    // No two files have one id, so none may use these again.
    this.#further.delete(`${id} ${fork}`);
    if (left > 0) record.fail(`extents of ${size} bytes`, `only ${size - left}`);
    return runs;
  }

  #three(record: ByteReader): Run[] {
    return record.list(3, 4, () => ({
      start: this.#firstBlock + record.u16() * this.#blockBytes,
      size: record.u16() * this.#blockBytes,
    }));
  }
}

function pathOf(file: Named, folders: Map<number, Named>, record: ByteReader): string {
  const [names, seen] = [[file.name], new Set<number>()];
  for (let id = file.parent; id !== ID.root; ) {
    if (seen.has(id)) record.fail('folders that lead to the root', 'a loop');
    checkLimit('nesting', seen.add(id).size, record.origin);
    // As Disk First Aid does, a file whose folder is lost is kept.
    const { name, parent } = folders.get(id) ?? { name: `Lost folder ${id}`, parent: ID.root };
    names.unshift(name);
    id = parent;
  }
  return names.join('/');
}

/** @param onDamage Hears of a file that is left out. */
export async function readHfs(
  image: TreeFile,
  volumeStart: number,
  onDamage: (path: string, error: unknown) => void,
): Promise<DiscFile[]> {
  const header = await image.rangeReader(volumeStart + 1024, 162, 'HFS volume header', 'big');
  const extents = new Extents(header, volumeStart);
  async function readTree(id: number, field: number, structure: string) {
    const origin = { file: image.location, structure };
    const size = header.seek(field).u32();
    checkLimit('fileBytes', size, origin, MOST_DISC_FILES * NODE_BYTES);
    const runs = extents.runsOf(id, FORK.data, size, header);
    return new ByteReader(await contentsOfRuns(image, runs, structure).read(), origin, 'big');
  }
  extents.addOverflow(await readTree(ID.overflow, 130, 'HFS extents'));

  const folders = new Map<number, Named>();
  const files: (Named & { record: ByteReader })[] = [];
  for (const keyed of leafRecords(await readTree(ID.catalogue, 146, 'HFS catalogue'))) {
    const keyBytes = (keyed.u8() + 2) & ~1;
    const record = keyed.slice(keyBytes, keyed.length - keyBytes);
    const kind = record.u8();
    if (kind !== RECORD.folder && kind !== RECORD.file) continue;
    const named = { parent: keyed.seek(2).u32(), name: macName(keyed.bytes(keyed.u8()), image) };
    if (kind === RECORD.folder) folders.set(record.seek(6).u32(), named);
    else files.push({ ...named, record });
    checkLimit('archiveMembers', folders.size + files.length, keyed.origin, MOST_DISC_FILES);
  }

  return files.flatMap(({ record, ...named }) => {
    const path = pathOf(named, folders, record);
    const finder = { type: record.seek(4).tag(), creator: record.tag() };
    const id = record.seek(20).u32();
    try {
      const data = extents.runsOf(id, FORK.data, record.seek(26).u32(), record.seek(74));
      const fork = extents.runsOf(id, FORK.resources, record.seek(36).u32(), record.seek(86));
      return { path, finder, data, fork };
    } catch (error) {
      onDamage(path, error);
      return [];
    }
  });
}
