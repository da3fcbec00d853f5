import { type Pixels, wordsOf } from '../pixels.js';

const { imul } = Math;
const SLOT_BITS = 12;

/** Gives each colour an index as it is met, for as long as 256 are enough. */
export class Palette {
  readonly colors: number[] = [];
  readonly #slotColors = new Int32Array(1 << SLOT_BITS);
  readonly #slotIndexes = new Int16Array(1 << SLOT_BITS).fill(-1);

  /** Unfiltered PNG rows of indexes, or `undefined` once there are too many colours. */
  rowsOf(band: Pixels): Uint8Array | undefined {
    const { width, height } = band;
    const words = wordsOf(band);
    const rows = new Uint8Array((width + 1) * height);
    const slotColors = this.#slotColors;
    const slotIndexes = this.#slotIndexes;
    for (let y = 0, from = 0; y < height; y++) {
      for (let to = y * (width + 1) + 1, end = to + width; to < end; to++) {
        const color = words[from++]! | 0;
        const slot = imul(color, 0x9e3779b1) >>> (32 - SLOT_BITS);
        let index = slotIndexes[slot]!;
        if (index < 0 || slotColors[slot] !== color) index = this.#probe(color, slot);
        if (index > 255) return undefined;
        rows[to] = index;
      }
    }
    return rows;
  }

  #probe(color: number, start: number): number {
    for (let slot = start; ; slot = (slot + 1) % (1 << SLOT_BITS)) {
      if (this.#slotIndexes[slot]! < 0) {
        this.#slotColors[slot] = color;
        this.#slotIndexes[slot] = this.colors.push(color) - 1;
      }
      if (this.#slotColors[slot] === color) return this.#slotIndexes[slot]!;
    }
  }
}
