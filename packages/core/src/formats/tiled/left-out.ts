// A tileset that is embedded in a map names what it leaves unsaid, so that it is not taken for
// deleted, also in a copy of the map. It does so in runs of Tiled's numbers, as in `0-15 18`.
import type { TiledProperty, TiledTileset } from './documents.js';
import { facts, LEFT_OUT } from './facts.js';
import type { SidecarLeftOut } from './sidecar.js';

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

export const recordLeftOut = (uses: readonly { tileset: TiledTileset }[]): SidecarLeftOut[] =>
  uses.flatMap(({ tileset }) =>
    tileset.properties
      .filter(({ name }) => LEFT_OUT.some((fact) => fact === name))
      .map(({ name, value }) => ({ tileset: tileset.name, name, runs: String(value) })),
  );

/** Puts back those that a user has deleted, who did not mean to delete the tiles' descriptions. */
export function withLeftOut(
  tileset: TiledTileset,
  records: readonly SidecarLeftOut[],
): TiledTileset {
  const deleted = records
    .filter((record) => record.tileset === tileset.name)
    .filter((record) => !tileset.properties.some(({ name }) => name === record.name))
    .flatMap(({ name, runs }) => facts({ [name]: runs }));
  if (deleted.length === 0) return tileset;
  return { ...tileset, properties: [...tileset.properties, ...deleted] };
}
