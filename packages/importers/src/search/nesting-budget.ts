import { checkLimit, LIMITS, type TreeFile } from '@levelport/core';

/** Less than this is searched within seconds, however well it was packed. */
const FREE_BYTES = 2 ** 30;

/** Bounds the work in one archive on disk, where a few archives can stand for millions of files. */
export class NestingBudget {
  isSpent = false;
  #archives = 0;
  #bytes = 0;

  constructor(private readonly outermost: TreeFile) {}

  enterArchive(): void {
    this.#check('nestedArchives', this.#archives++);
  }

  charge({ size, address }: TreeFile): void {
    // The outermost archive's own members are bounded by its container.
    if (address.length <= this.outermost.address.length + 1) return;
    this.#bytes += size;
    if (this.#bytes > FREE_BYTES)
      this.#check('packingRatio', Math.ceil(this.#bytes / this.outermost.size));
  }

  #check(limit: 'nestedArchives' | 'packingRatio', amount: number): void {
    this.isSpent = amount > LIMITS[limit].most;
    checkLimit(limit, amount, { file: this.outermost.location });
  }
}
