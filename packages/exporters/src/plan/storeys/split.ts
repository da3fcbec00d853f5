import type { Floor } from './survey/floors.js';
import { isSafe, type Survey } from './survey/index.js';

/** A band of heights. Floors from `bottom` up to, but not at, `top` belong to it. */
export interface Storey {
  bottom: number;
  top: number;
  /** The height that has most of its floor. */
  floorHeight: number;
  /** The heights between which nearly all of its floor lies. */
  spread: [low: number, high: number];
  /** How many cells of floor it has. */
  size: number;
}

/** One way to divide a level. */
export interface Split {
  /** Lowest first. */
  storeys: Storey[];
  /** The share of all floor that lies hidden under another floor of its own storey. */
  hidden: number;
}

const MOST_STOREYS = 8;
const MOST_BINS = 128;

/** The best split into one storey, into two, and so on for as long as another one helps. */
export function findSplits({ reached, player }: Survey): Split[] {
  const floors = reached.filter(isSafe);
  const levels = Float64Array.from(floors, ({ level }) => level).sort();
  const [lowest = 0, highest = 0] = [levels[0], levels.at(-1)];
  const binHeight = Math.max(player.height / 4, (highest - lowest) / (MOST_BINS - 2));
  // Half a bin down, so that floors at round heights do not lie on an edge.
  const edgeOf = (bin: number) => lowest + (bin - 0.5) * binHeight;
  const binOf = ({ level }: Floor) => Math.floor((level - lowest) / binHeight + 0.5);
  const bins = Math.floor((highest - lowest) / binHeight + 0.5) + 1;
  const sizes = new Float64Array(bins);
  for (const floor of floors) sizes[binOf(floor)]!++;
  const hiddenIn = countHidden(floors, bins, binOf);
  // A cut costs the floor that it passes close to. That keeps a terrace with the room beside it.
  const costOfCut = (bin: number) =>
    sizes.reduce((sum, size, at) => {
      const away = (Math.abs(at + 0.5 - bin) * binHeight) / player.height;
      return sum + size * (at < bin ? 0.2 : 0.1) * 0.2 ** away;
    }, 0);
  const cutCosts = Array.from(sizes, (_, bin) => costOfCut(bin));

  // The cheapest cuts of the bins below each bin, into one storey more with each round.
  let best = Array.from({ length: bins + 1 }, (_, end) => ({ cost: hiddenIn(0, end), cuts: [0] }));
  const splits: Split[] = [];
  for (;;) {
    const edges = [...best[bins]!.cuts, bins];
    const bands = edges.slice(1).map((end, index) => [edges[index]!, end] as const);
    const hidden = bands.reduce((sum, band) => sum + hiddenIn(...band), 0) / (floors.length || 1);
    if (splits.length > 0 && hidden >= splits.at(-1)!.hidden) return splits;
    const storeys = bands.map(([start, end]) =>
      storeyOf(levels, start ? edgeOf(start) : -Infinity, end < bins ? edgeOf(end) : Infinity),
    );
    if (splits.length > 0 && storeys.some(({ size }) => size === 0)) return splits;
    splits.push({ storeys, hidden });
    if (splits.length === MOST_STOREYS) return splits;
    const fewer = best;
    best = fewer.map((_, end) => {
      let cheapest = { cost: Infinity, cuts: [0] };
      for (let cut = 1; cut < end; cut++) {
        const cost = fewer[cut]!.cost + cutCosts[cut]! + hiddenIn(cut, end);
        if (cost < cheapest.cost) cheapest = { cost, cuts: [...fewer[cut]!.cuts, cut] };
      }
      return cheapest;
    });
  }
}

/** The split in which each storey brings at least `gain` of all the floor into view. */
export function chooseSplit(splits: readonly Split[], gain = 0.02): Split {
  const costOf = ({ storeys, hidden }: Split) => hidden + gain * storeys.length;
  return splits.reduce((best, split) => (costOf(split) < costOf(best) ? split : best));
}

/** Tells, for a band of bins, how many of its floors lie right under another of its floors. */
function countHidden(floors: readonly Floor[], bins: number, binOf: (floor: Floor) => number) {
  const stacked = floors.toSorted((a, b) => a.cell - b.cell || a.level - b.level);
  const stride = bins + 1;
  const sums = new Float64Array(stride * stride);
  for (let index = 1; index < stacked.length; index++) {
    const lower = stacked[index - 1]!;
    const upper = stacked[index]!;
    if (lower.cell === upper.cell) sums[binOf(lower) * stride + binOf(upper) + 1]!++;
  }
  for (let start = bins - 1; start >= 0; start--) {
    for (let end = 1, at = start * stride + 1; end <= bins; end++, at++) {
      sums[at]! += sums[at - 1]! + sums[at + stride]! - sums[at + stride - 1]!;
    }
  }
  return (start: number, end: number) => sums[start * stride + end]!;
}

/** @param levels The heights of all floors, in order. */
function storeyOf(levels: Float64Array, bottom: number, top: number): Storey {
  const own = levels.filter((level) => level >= bottom && level < top);
  const atShare = (share: number) => own[Math.floor(own.length * share)] ?? 0;
  let [floorHeight, longest] = [atShare(0.5), 1];
  for (let start = 0, end = 1; end <= own.length; end++) {
    if (own[end] === own[start]) continue;
    if (end - start > longest) [floorHeight, longest] = [own[start]!, end - start];
    start = end;
  }
  return { bottom, top, floorHeight, spread: [atShare(0.03), atShare(0.97)], size: own.length };
}

/** The number of the storey that a height belongs to, from 0. */
export function storeyAt(storeys: readonly Storey[], height: number): number {
  return Math.max(
    0,
    storeys.findLastIndex(({ bottom }) => bottom <= height),
  );
}

/** The storey with the most floor. */
export function mainStorey(storeys: readonly Storey[]): Storey {
  return storeys.reduce((main, storey) => (storey.size > main.size ? storey : main));
}
