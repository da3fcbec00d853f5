import { groupBy, type Vec3 } from '@levelport/core';

/** The spanning tree costs the square of this. Further points join the nearest of these. */
const MOST_TREE_POINTS = 1500;

/**
 * A gap parts two clusters when it is between so many times the usual distance of neighbours. At
 * the lower bound both still read well on one picture; past the upper, each is a dot.
 */
const PARTING_GAP = { least: 20, most: 400 };

/** Most points are in some crowd, so this share of the tree's edges lies within one. */
const USUAL_SHARE = 1 / 3;

interface Edge {
  from: number;
  to: number;
  length: number;
}

interface Clustering {
  /** Indices into the points, each cluster in the order of its first point. */
  clusters: number[][];
  /** Points nearer each other than this are in one cluster. */
  reach: number;
}

/** Finds the crowds among points that lie far apart. It has no idea of scale but their own. */
export function clusterPoints(points: readonly Vec3[]): Clustering {
  const stride = Math.ceil(points.length / MOST_TREE_POINTS);
  const sample = points.filter((_, index) => index % stride === 0);
  const edges = spanningTree(sample);
  const reach = partingLength(edges.map(({ length }) => length));

  // Each edge leads from a point that is in the tree already.
  const labels = sample.map((_, index) => index);
  for (const { from, to, length } of edges) if (length < reach) labels[to] = labels[from]!;

  const clusters = groupBy(points.keys(), (index) => {
    const near =
      index % stride === 0 ? index / stride : nearestWithin(sample, points[index]!, reach);
    return near === undefined ? -index : labels[near]!;
  });
  return { clusters: [...clusters.values()], reach };
}

function squaredDistance(a: Vec3, b: Vec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return x * x + y * y + z * z;
}

/** Prim's algorithm. The edges come in the order in which they join the tree. */
function spanningTree(points: readonly Vec3[]): Edge[] {
  const waiting = points.map((_, to): Edge => ({ from: 0, to, length: Infinity })).slice(1);
  const edges: Edge[] = [];
  let newest = 0;
  while (waiting.length > 0) {
    let best = 0;
    for (let index = 0; index < waiting.length; index++) {
      const edge = waiting[index]!;
      const length = squaredDistance(points[newest]!, points[edge.to]!);
      if (length < edge.length) {
        edge.length = length;
        edge.from = newest;
      }
      if (edge.length < waiting[best]!.length) best = index;
    }
    const { from, to, length } = waiting.splice(best, 1)[0]!;
    edges.push({ from, to, length: Math.sqrt(length) });
    newest = to;
  }
  return edges;
}

/** The middle of the widest stretch, among the possible lengths, in which no edge falls. */
function partingLength(allLengths: number[]): number {
  const lengths = allLengths.filter((length) => length > 0).sort((a, b) => a - b);
  const usual = lengths[Math.floor((lengths.length - 1) * USUAL_SHARE)];
  if (usual === undefined) return Infinity;
  const [least, most] = [usual * PARTING_GAP.least, usual * PARTING_GAP.most];
  const stops = [least, ...lengths.filter((length) => length > least && length < most), most];
  let widest = 1;
  for (let at = 2; at < stops.length; at++) {
    if (stops[at]! / stops[at - 1]! > stops[widest]! / stops[widest - 1]!) widest = at;
  }
  return Math.sqrt(stops[widest - 1]! * stops[widest]!);
}

function nearestWithin(points: readonly Vec3[], point: Vec3, reach: number): number | undefined {
  let nearest: number | undefined;
  let least = reach * reach;
  for (let index = 0; index < points.length; index++) {
    const length = squaredDistance(points[index]!, point);
    if (length >= least) continue;
    least = length;
    nearest = index;
  }
  return nearest;
}
