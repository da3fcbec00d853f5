import {
  type Blobs,
  checkLimit,
  type Entry,
  foldName,
  groupBy,
  LevelportError,
  LIMITS,
  listSome,
  type Place,
  type Reporter,
  splitPath,
  type TreeFile,
} from '@levelport/core';
import type { LoadContext } from '../../../importer.js';
import { MOST_PARTS } from './fields.js';

/** What is said of rules that Tiled has emptied. */
export const emptiedRules = (where: string): string =>
  `The rules of play on ${where} are empty, as Tiled leaves them when it saves without the project.`;

export const EMPTIED_RULES_HINT = 'Export again, and open the .tiled-project before the map.';

/** Each is a warning. */
const MOST_LOSSES = 20;

/** The reading of one level: where its files are, how much it holds so far, and what it loses. */
export class Reading {
  readonly report: Reporter;
  readonly #assets: readonly Entry[];
  /** The maps and tilesets of an export whose rules Tiled has emptied. */
  readonly emptied = new Set<string>();
  readonly #losses = new Map<string, TreeFile>();
  #assetsByName?: Map<string, TreeFile[]>;
  /** The most folders that a path has led up. */
  highestClimb = 0;
  #cells = 0;
  #filledCells = 0;
  #parts = 0;

  /** @param blobs Gets the images. */
  constructor(
    { report, assets }: Pick<LoadContext, 'report' | 'assets'>,
    readonly blobs: Blobs,
  ) {
    this.report = report;
    this.#assets = assets;
  }

  /** The file that `from` names: where it says, else among the assets, else right beside it. */
  find(path: string, from: TreeFile): TreeFile | undefined {
    const found = from.parent.file(path);
    if (found) {
      const climb = splitPath(path).filter((segment) => segment === '..').length;
      this.highestClimb = Math.max(this.highestClimb, climb);
      return found;
    }
    const segments = splitPath(path)
      .filter((segment) => segment !== '..')
      .slice(-LIMITS.nesting.most);
    for (const entry of [...this.#assets, from.parent]) {
      for (let start = 0; start < segments.length; start++) {
        const tail = segments.slice(start).join('/');
        const moved =
          entry.kind === 'folder'
            ? entry.file(tail)
            : foldName(entry.name) === foldName(tail) && entry;
        if (!moved) continue;
        if (entry !== from.parent) return moved;
        const message = `"${path}" is not there, so "${tail}" beside this file is used.`;
        this.report.warn('tolerant-reading', message, { file: from.location });
        return moved;
      }
    }
    return this.#assetNamed(segments.at(-1) ?? '');
  }

  /** At any depth, since a path from its author's machine says little about the user's folders. */
  #assetNamed(name: string): TreeFile | undefined {
    this.#assetsByName ??= groupBy(
      this.#assets.flatMap((entry) =>
        entry.kind === 'folder' ? [...entry.walk()].map(([, file]) => file) : [],
      ),
      (file) => foldName(file.name),
    );
    return this.#assetsByName.get(foldName(name))?.[0];
  }

  /** As the reporter's, but a limit ends the whole level. */
  async salvage<T>(loss: string, read: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (error instanceof LevelportError && error.code === 'limit-exceeded') throw error;
      return this.report.salvageAsync(loss, () => Promise.reject(error));
    }
  }

  /** Call before allocating for that many cells. */
  reserveCells(count: number, place: Place): void {
    checkLimit('gridCells', count, place);
    // Layers that are each within the limit can still fill the memory together.
    this.#cells += count;
    checkLimit('gridCells', this.#cells, { ...place, structure: 'all layers together' });
  }

  /** Whether infinite maps can have that many more cells, counting the empty ones. If so, they do. */
  hasRoomToFill(count: number): boolean {
    if (this.#filledCells + count > LIMITS.gridCells.most) return false;
    this.#filledCells += count;
    return true;
  }

  /** Call for each layer and object that is read. */
  countPart(place: Place): void {
    checkLimit('records', ++this.#parts, place, MOST_PARTS);
  }

  /** Notes something in a file that the level has no place for. */
  lose(feature: string, file: TreeFile): void {
    if (!this.#losses.has(feature)) this.#losses.set(feature, file);
  }

  /** For the few parts that have no remainder. */
  loseField(name: string, kind: string, file: TreeFile): void {
    if (this.#losses.size < MOST_LOSSES) this.lose(`"${name.slice(0, 60)}" in ${kind}`, file);
  }

  reportLosses(): void {
    for (const [feature, { location }] of this.#losses) {
      this.report.warn('not-imported', `A level has no place for ${feature}.`, { file: location });
    }
    if (this.emptied.size === 0) return;
    // No warning, as a mere save looks the same, and loses nothing.
    const outcome = 'They are taken as they were exported, so any edit to them is lost.';
    const message = `${emptiedRules(listSome([...this.emptied]))} ${outcome}`;
    this.report.info('not-imported', message, {}, EMPTIED_RULES_HINT);
  }
}
