import { type Pixels, signedWordsOf } from '../pixels.js';

const { imul } = Math;
const SLOT_BITS = 12;
const LAST_SLOT = (1 << SLOT_BITS) - 1;
const SPREAD = 0x9e3779b1 | 0;

/** Gives each colour an index as it is met, for as long as 256 are enough. */
export class Palette {
  readonly colors: number[] = [];
  readonly #slotColors = new Int32Array(1 << SLOT_BITS);
  readonly #slotIndexes = new Int16Array(1 << SLOT_BITS).fill(-1);

  /** Unfiltered PNG rows of indexes, or `undefined` once there are too many colours. */
  rowsOf(band: Pixels): Uint8Array | undefined {
    const { width, height } = band;
    const words = signedWordsOf(band);
    const rows = new Uint8Array((width + 1) * height);
    for (let y = 0; y < height && this.colors.length <= 256; y++) {
      this.#indexRow(words.subarray(y * width, (y + 1) * width), rows, y * (width + 1) + 1);
    }
    return this.colors.length > 256 ? undefined : rows;
  }

  #indexRow(row: Int32Array, rows: Uint8Array, start: number): void {
    for (let x = 0, index = 0; x < row.length && index < 256; x++) {
      if (x === 0 || row[x] !== row[x - 1]) index = this.#indexOf(row[x]!);
      rows[start + x] = index;
    }
  }

  #indexOf(color: number): number {
    for (let slot = imul(color, SPREAD) >>> (32 - SLOT_BITS); ; slot = (slot + 1) & LAST_SLOT) {
      if (this.#slotIndexes[slot]! < 0) {
        this.#slotColors[slot] = color;
        this.#slotIndexes[slot] = this.colors.push(color) - 1;
      }
      if (this.#slotColors[slot] === color) return this.#slotIndexes[slot]!;
    }
  }
}
