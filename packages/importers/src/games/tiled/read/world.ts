import { checkLimit, host, LevelportError, type TreeFile } from '@levelport/core';
import { readJson } from './document.js';
import type { Fields } from './fields.js';
import type { Library } from './library.js';
import { readProperties } from './properties.js';
import { readRest } from './remainder.js';

/** A map of a world, and the pixel at which it lies. */
export interface WorldMember {
  world: TreeFile;
  path: string;
  /** Absent where the map is missing. */
  file?: TreeFile;
  x: number;
  y: number;
}

const LONGEST_MATCHING_MS = 2000;
/** A real world has a few. They share the time for matching. */
const MOST_PATTERNS = 256;

/** The expression comes from the file, and a careless one can run for years: hence the timeout. */
function matchNames(pattern: Fields, names: string[], timeout: number) {
  const source = pattern.text('regexp');
  return host
    .matchEach(source, names, timeout)
    .catch(() => pattern.fail('a regular expression that is valid and ends in time', source));
}

async function membersByPattern(
  pattern: Fields,
  world: TreeFile,
  deadline: number,
): Promise<WorldMember[]> {
  const files = world.parent.files();
  const place = (digits: string | undefined, axis: string) =>
    (Number.parseInt(digits ?? '', 10) | 0) * pattern.number(`multiplier${axis}`, 1) +
    pattern.number(`offset${axis}`, 0);
  const matches = await matchNames(
    pattern,
    files.map(({ name }) => name),
    Math.max(1, Math.ceil(deadline - performance.now())),
  );
  return files.flatMap((file, index) => {
    const match = matches[index];
    return match
      ? { world, path: file.name, file, x: place(match[1], 'X'), y: place(match[2], 'Y') }
      : [];
  });
}

export async function readWorld(world: TreeFile): Promise<WorldMember[]> {
  const fields = await readJson(world);
  const listed = fields.children('maps', 'map').map((map): WorldMember => {
    const path = map.text('fileName');
    return {
      world,
      path,
      file: world.parent.file(path),
      x: map.number('x', 0),
      y: map.number('y', 0),
    };
  });
  const patterns = fields.children('patterns', 'pattern');
  checkLimit('records', patterns.length, { ...fields.place, structure: 'patterns' }, MOST_PATTERNS);
  const deadline = performance.now() + LONGEST_MATCHING_MS;
  const members = [listed];
  for (const pattern of patterns) members.push(await membersByPattern(pattern, world, deadline));
  return members.flat();
}

/** What a world has beside its maps. */
export async function readWorldDetails(file: TreeFile, library: Library) {
  const world = await readJson(file);
  const files = library.files.namedBy(file);
  const properties = await files.bring(readProperties(world));
  const usual = {
    type: undefined,
    maps: undefined,
    patterns: undefined,
    onlyShowAdjacentMaps: false,
  };
  for (const map of world.children('maps')) {
    for (const name of map.unasked(['fileName', 'x', 'y', 'width', 'height']))
      library.loseField(name, "a world's map", file);
  }
  return { properties, fields: await readRest(world, files, usual) };
}

/** Reads a member's file, or says that it is missing. */
export function readMember<T>(
  { file, path, world }: Omit<WorldMember, 'x' | 'y'>,
  read: (file: TreeFile) => T,
): T {
  if (file) return read(file);
  throw new LevelportError('missing-file', `The map "${path}" is missing.`, {
    file: world.location,
  });
}
