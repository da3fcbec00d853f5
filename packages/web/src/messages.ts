// What the page and its workers say to each other.
import type { Diagnostic, Game } from 'levelport';

export interface GivenFile {
  /** With the folders that it was given in. */
  name: string;
  bytes: Blob;
}

/** What one search is made of. A worker keeps its last search, and is sent these only once. */
export interface Inputs {
  files: GivenFile[];
  assets: GivenFile[];
}

export interface Listed {
  game: Game;
  gameTitle: string;
  source: { path: string; name: string };
  id: string;
  title: string;
}

/** A diagnostic, with its place in words. */
export interface Note extends Omit<Diagnostic, 'place'> {
  where?: string;
  /** The game's own files may mend it. */
  wantsAssets?: boolean;
}

/** A deflated member of the zip. */
export interface Packed {
  filename: string;
  size: number;
  crc: number;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Request {
  job: string;
  input: unknown;
  inputs?: Inputs;
}

export type Reply =
  | { packed: Packed[] }
  | { step: string }
  | { result: unknown; isSpent: boolean }
  | { failure: Note };

/** The dropped file itself, or the dropped folder that it lies in. */
export const topOf = (path: string) => path.split('/')[0]!;

export const topNames = (files: readonly GivenFile[]) => [
  ...new Set(files.map(({ name }) => topOf(name))),
];

/** More game files add to the earlier ones, and replace those of their own names. */
export function addedTo(earlier: readonly GivenFile[], more: readonly GivenFile[]): GivenFile[] {
  const replaced = topNames(more);
  return [...earlier.filter(({ name }) => !replaced.includes(topOf(name))), ...more];
}

/** For work that is too large for a browser. */
export function commandHint(files: readonly GivenFile[], verb = 'convert'): string {
  const [name, other] = topNames(files);
  const input =
    name !== undefined && !other && /^[\p{L}\d ._()-]+$/u.test(name) ? `"${name}"` : 'FILES';
  return `The command can take far more: \`levelport ${verb} ${verb === 'convert' ? input : 'ORIGINAL EDITED'}\`.`;
}
