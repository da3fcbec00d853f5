// A tileset that is embedded in a map names what it leaves unsaid, so that it is not taken for
// deleted, also in a copy of the map. It does so in runs of Tiled's numbers, as in `0-15 18`.
import type { TiledProperty } from './documents.js';
import { facts, type LEFT_OUT } from './facts.js';

type LeftOut = (typeof LEFT_OUT)[number];

/** @param numbers Ascending. */
export function leftOutFact(name: LeftOut, numbers: readonly number[]): TiledProperty[] {
  const runs: [first: number, last: number][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  const text = runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(' ');
  return facts({ [name]: text || undefined });
}

export function readLeftOut(name: LeftOut, properties: readonly TiledProperty[]) {
  const text = String(properties.find((property) => property.name === name)?.value ?? '');
  const runs = [...text.matchAll(/(\d+)(?:-(\d+))?/g)];
  return (number: number) =>
    runs.some(([, first, last = first]) => number >= Number(first) && number <= Number(last));
}
