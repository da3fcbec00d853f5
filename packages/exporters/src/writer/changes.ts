import type { LedgerRecord, WrittenFile } from './ledger.js';
import type { StagedFile } from './staging.js';
import { judgeLeftovers, judgeTarget, type Permissions, type Standing } from './standing.js';

export interface Scope extends Permissions {
  /** Other exports go by the same name, so what this one does not make is not its to remove. */
  sharesUnit?: boolean;
}

export interface Made {
  path: string;
  staged: StagedFile;
}

interface Judged extends Made {
  standing: Standing;
  earlier?: WrittenFile;
  replaces?: string;
}

/** What an export does to the output folder. Paths are from that folder. */
export interface Changes {
  written: Made[];
  removed: string[];
  /** Somebody's work, which stays while the export goes ahead. */
  kept: string[];
  /** Somebody's work, which holds the export back. */
  contested: string[];
  recorded: WrittenFile[];
  orphans: WrittenFile[];
}

function entryOf({ path, staged, standing, earlier, replaces }: Judged): WrittenFile {
  const { digest, size, modifiedMs } = staged;
  if (earlier?.digest === digest && standing === 'current') return earlier;
  return { path, digest, size, modifiedMs, replaces };
}

/** Works out what an export changes, from the disk and its former record. Nothing is touched. */
export function planChanges(
  made: readonly Made[],
  { files: former = [], orphans: formerOrphans = [] }: Partial<LedgerRecord>,
  to: Scope,
): Changes {
  const formerByName = new Map(
    [...formerOrphans, ...former].map((file) => [file.path.toLowerCase(), file]),
  );
  const judged = made.map((file): Judged => {
    const earlier = formerByName.get(file.path.toLowerCase());
    const verdict = judgeTarget(to, file.path, file.staged.digest, earlier);
    // Where letter case does not count, removing the file by its former name removes this one.
    const isRenamed = earlier && earlier.path !== file.path && verdict.standing === 'current';
    return { ...file, earlier, ...verdict, ...(isRenamed && { standing: 'outdated' }) };
  });
  const having = (...wanted: Standing[]) =>
    judged.filter(({ standing }) => wanted.includes(standing));
  const pathsOf = (...lists: { path: string }[][]) => lists.flat().map(({ path }) => path);

  const paths = new Set(pathsOf(judged));
  const unmade = former.filter(({ path }) => !paths.has(path));
  const orphans = formerOrphans.filter(({ path }) => !paths.has(path));
  const leftovers = judgeLeftovers(to, to.sharesUnit ? [] : unmade);
  const contested = pathsOf(having('contested'), to.force ? [] : leftovers.edited);
  if (contested.length > 0) {
    const held = having('outdated', 'contested').flatMap(({ earlier }) => earlier ?? []);
    const recorded = [...having('absent', 'current', 'edited').map(entryOf), ...held, ...unmade];
    return {
      written: having('absent'),
      removed: [],
      kept: pathsOf(having('edited')),
      contested,
      recorded,
      orphans,
    };
  }
  return {
    written: having('absent', 'outdated'),
    removed: pathsOf(leftovers.untouched),
    kept: pathsOf(having('edited'), leftovers.edited),
    contested,
    recorded: [...judged.map(entryOf), ...(to.sharesUnit ? unmade : [])],
    orphans: [...orphans, ...leftovers.edited],
  };
}
