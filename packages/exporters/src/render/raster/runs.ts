import type { Run } from './sampling.js';
import type { Frame } from './visibility.js';

/** For each occluder's triangle, a list of the runs of pixels that a frame gives to it. */
export class Runs {
  /** By id, where its first run is, or 0. */
  readonly heads: Int32Array;
  /** For each run: its row, its two ends, and where the next is. */
  private entries = new Int32Array(2 ** 16);
  private length = 4;

  constructor({ ids, view }: Frame, idCount: number) {
    this.heads = new Int32Array(idCount);
    for (let y = view.height - 1; y >= 0; y--) this.addRow(ids, y, view.width);
  }

  /** Fills in a run, and tells where the next is, or 0. */
  read(entry: number, run: Run): number {
    const { entries } = this;
    run.y = entries[entry]!;
    run.left = entries[entry + 1]!;
    run.right = entries[entry + 2]!;
    return entries[entry + 3]!;
  }

  private addRow(ids: Int32Array, y: number, width: number): void {
    if (this.length + 4 * width > this.entries.length) {
      const more = new Int32Array(2 * this.entries.length + 4 * width);
      more.set(this.entries);
      this.entries = more;
    }
    const { heads, entries } = this;
    const start = Math.imul(y, width);
    const end = start + width;
    for (let at = start; at < end; ) {
      const left = at - start;
      const id = ids[at++]!;
      while (at < end && ids[at] === id) at++;
      if (id === 0) continue;
      const entry = this.length;
      entries[entry] = y;
      entries[entry + 1] = left;
      entries[entry + 2] = at - start;
      entries[entry + 3] = heads[id]!;
      heads[id] = entry;
      this.length += 4;
    }
  }
}
