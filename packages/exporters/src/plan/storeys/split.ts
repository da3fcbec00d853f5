import { type Floors, Kind } from './survey/floors.js';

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

const MOST_STOREYS = 8;
const MOST_BINS = 128;

/** Another storey is worth having if it brings this share of all the floor into view. */
const LEAST_GAIN = 0.01;

/** Cuts a level into the few bands of height in which hardly any floor hides another. */
export function splitIntoStoreys(floors: Floors): Storey[] {
  const { player } = floors;
  const levels = safeLevels(floors).sort();
  const [lowest = 0, highest = 0] = [levels[0], levels.at(-1)];
  const binHeight = Math.max(player.height / 4, (highest - lowest) / (MOST_BINS - 2));
  const bins = { lowest, height: binHeight };
  const sizes = new Float64Array(binOf(bins, highest) + 1);
  countByBin(sizes, levels, bins);
  const cutCosts = costsOfCuts(sizes, LEAST_GAIN * levels.length, binHeight / player.height);
  const cuts = cheapestCuts(cutCosts, countHidden(floors, sizes.length, bins));
  const edges = [-Infinity, ...cuts.map((cut) => lowest + (cut - 0.5) * binHeight), Infinity];
  return edges.slice(1).map((top, index) => storeyOf(levels, edges[index]!, top));
}

/**
 * A cut also costs the floor that it passes close to, which keeps a dais with its room.
 * @param binHeight In heights of the player.
 */
function costsOfCuts(sizes: Float64Array, least: number, binHeight: number): Float64Array {
  const costs = new Float64Array(sizes.length).fill(least);
  for (let cut = 0; cut < sizes.length; cut++) {
    for (let bin = 0; bin < sizes.length; bin++) {
      const away = Math.abs(bin + 0.5 - cut) * binHeight;
      costs[cut]! += sizes[bin]! * (bin < cut ? 0.1 : 0.05) * 0.1 ** away;
    }
  }
  return costs;
}

interface Bins {
  lowest: number;
  height: number;
}

/** Half a bin is added, so that floors at round heights do not lie on an edge. */
function binOf({ lowest, height }: Bins, level: number): number {
  return Math.floor((level - lowest) / height + 0.5);
}

function countByBin(sizes: Float64Array, levels: Float64Array, bins: Bins): void {
  for (let at = 0; at < levels.length; at++) sizes[binOf(bins, levels[at]!)]!++;
}

function safeLevels(floors: Floors): Float64Array {
  const levels = new Float64Array(floors.count);
  let count = 0;
  for (let floor = 0; floor < floors.count; floor++) {
    if (floors.isSafe(floor)) levels[count++] = floors.level[floor]!;
  }
  return levels.subarray(0, count);
}

/** The bins that start a storey, such that cuts and hidden floor together cost least. */
function cheapestCuts(cutCosts: Float64Array, hidden: Float64Array): number[] {
  const stride = cutCosts.length + 1;
  // For the bins below each end, the best way to cut them. Each round allows one cut more.
  const costs = hidden.slice(0, stride);
  const cuts: number[][] = new Array(stride).fill([]);
  for (let round = 1; round < MOST_STOREYS; round++) {
    for (let end = stride - 1; end > 1; end--) {
      for (let cut = 1; cut < end; cut++) {
        const cost = costs[cut]! + cutCosts[cut]! + hidden[cut * stride + end]!;
        if (!(cost < costs[end]!)) continue;
        costs[end] = cost;
        cuts[end] = [...cuts[cut]!, cut];
      }
    }
  }
  return cuts.at(-1)!;
}

/** How many floors of a band of bins lie right under another of its floors: a row for its start, a column for its end. */
function countHidden(floors: Floors, binCount: number, bins: Bins): Float64Array {
  const stride = binCount + 1;
  const sums = countPairs(floors, stride, bins);
  for (let start = binCount - 1; start >= 0; start--) {
    for (let end = 1, at = start * stride + 1; end <= binCount; end++, at++) {
      sums[at]! += sums[at - 1]! + sums[at + stride]! - sums[at + stride - 1]!;
    }
  }
  return sums;
}

/** How many floors lie right under another: a row for their bin, a column for the upper one's end. */
function countPairs(floors: Floors, stride: number, bins: Bins): Float64Array {
  const pairs = new Float64Array(stride * stride);
  const { cell, level, kind } = floors;
  for (let upper = 0, lower = -1; upper < floors.count; upper++) {
    if (!floors.isSafe(upper)) continue;
    if (lower >= 0 && cell[lower] === cell[upper]) {
      // Water under a bridge is hardly missed, and is no reason to give the bridge another storey.
      const loss = kind[lower] === Kind.liquid ? 0.15 : 1;
      pairs[binOf(bins, level[lower]!) * stride + binOf(bins, level[upper]!) + 1]! += loss;
    }
    lower = upper;
  }
  return pairs;
}

/** @param levels The heights of all floors, in order. */
function storeyOf(levels: Float64Array, bottom: number, top: number): Storey {
  const own = levels.subarray(countBelow(levels, bottom), countBelow(levels, top));
  const atShare = (share: number) => own[Math.floor(own.length * share)] ?? 0;
  const floorHeight = commonest(own) ?? atShare(0.5);
  return { bottom, top, floorHeight, spread: [atShare(0.03), atShare(0.97)], size: own.length };
}

/** Of numbers in order, the one that is repeated most, if any is. */
function commonest(levels: Float64Array): number | undefined {
  let most: number | undefined;
  for (let at = 1, longest = 1; at < levels.length; at++) {
    if (levels[at] !== levels[at - longest]) continue;
    most = levels[at];
    longest++;
  }
  return most;
}

function countBelow(levels: Float64Array, height: number): number {
  let count = 0;
  while (count < levels.length && levels[count]! < height) count++;
  return count;
}

/** The number of the storey that a height belongs to, from 0, if any does. */
export function storeyAt(storeys: readonly Storey[], height: number): number | undefined {
  const index = storeys.findIndex(({ top }) => height < top);
  return index < 0 ? undefined : index;
}

/** The storey with the most floor. */
export function mainStorey(storeys: readonly Storey[]): Storey {
  return storeys.reduce((main, storey) => (storey.size > main.size ? storey : main));
}

/** Neighbouring storeys, lowest first, as one. */
export function joinStoreys(storeys: readonly Storey[]): Storey {
  const size = storeys.reduce((sum, storey) => sum + storey.size, 0);
  const large = storeys.filter((storey) => storey.size >= size / (2 * MOST_STOREYS));
  return {
    bottom: storeys[0]!.bottom,
    top: storeys.at(-1)!.top,
    floorHeight: mainStorey(storeys).floorHeight,
    spread: [large[0]!.spread[0], large.at(-1)!.spread[1]],
    size,
  };
}
