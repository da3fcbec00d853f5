import { join, normalize, resolve, sep } from 'node:path';
import { type Diagnostic, type DiskObserver, LevelportError } from '@levelport/core';
import { readAllRecords, realPathOf } from '@levelport/core/node';
import { Finder, type FoundLevel, type FoundSource } from '@levelport/importers';
import { DiskWatch, Fingerprints } from './disk-watch.js';
import { findTasks } from './find-tasks.js';
import type { Search, Task, Work } from './task.js';

/** Where the output folder lies above an input, that input may hold exports that were made of it. */
function exportsAmong(inputs: readonly string[], output: string): string[] {
  const root = realPathOf(output) + sep;
  const below = inputs
    .map((input) => realPathOf(input) + sep)
    .filter((path) => path.startsWith(root));
  if (below.length === 0) return [];
  // What `extract` wrote has no note, and may have the user's own levels among it.
  return readAllRecords(output)
    .filter(({ source = [] }) =>
      below.some((input) => normalize(source[0] + sep).startsWith(input)),
    )
    .flatMap(({ unit, note }) => (note ? join(output, unit) : []));
}

/** A worker's inputs. The last source stays open, since its levels come in a row and share its files. */
export class OpenSources {
  /** Hears of what that source reads, and those before it in the same archive. */
  watch: DiskWatch;
  #claim?: { key: string; sources: Promise<FoundSource[]> };
  /** The file or folder on disk that the last claim was made again in. */
  #location?: string;
  readonly #fingerprints: Fingerprints;
  readonly #assetWatch: DiskWatch;
  readonly #finder: Finder;

  constructor(private readonly work: Work) {
    const { assets, encoding, output } = work;
    this.#fingerprints = new Fingerprints(output);
    this.#assetWatch = new DiskWatch(this.#fingerprints);
    this.watch = new DiskWatch(this.#fingerprints);
    this.#finder = new Finder({ assets, encoding }, this.#assetWatch).stayOpen();
  }

  async search(request: Search): Promise<{ tasks: Task[]; diagnostics: Diagnostic[] }> {
    try {
      return await findTasks(request, (onDiagnostic) => this.#sourcesIn(request, onDiagnostic));
    } catch (error) {
      return { tasks: [], diagnostics: [LevelportError.from(error).toDiagnostic()] };
    }
  }

  async findAgain({ ticket, home, id, source: file }: Task): Promise<FoundLevel> {
    const key = JSON.stringify(ticket);
    if (this.#claim?.key !== key) {
      // The sources of one archive share what is unpacked, and art from --assets serves all.
      if (ticket.location !== this.#location) {
        if (this.work.assets.length === 0) this.#finder.cache.clear();
        this.watch = new DiskWatch(this.#fingerprints);
        this.#location = ticket.location;
      }
      this.#claim = { key, sources: this.#finder.reclaim(ticket, this.watch) };
    }
    const source = (await this.#claim.sources).find(({ claim }) => `${claim?.home}` === `${home}`);
    const found = source?.levels.find((level) => level.id === id);
    if (found) return found;
    const message = 'It changed while it was being read.';
    throw new LevelportError('read-failed', message, { file }, 'Run again.');
  }

  /** What the source and the assets have used so far. */
  useOfDisk() {
    const watches = [this.watch, this.#assetWatch];
    const watched = watches.flatMap((watch) => watch.watched());
    const inputs = watches.flatMap((watch) => watch.newlyRead.splice(0));
    return { watched, inputs, fingerprint: this.#fingerprints.of(watched) };
  }

  async *#sourcesIn({ inputs, work }: Search, onDiagnostic: (diagnostic: Diagnostic) => void) {
    const isOutputNamed = inputs.some((input) => resolve(input) === resolve(work.output));
    const skip =
      work.kind === 'check' || isOutputNamed
        ? []
        : [work.output, ...exportsAmong(inputs, work.output)];
    // A lone source that is all of the input is kept open, with what the search has read for it.
    const { watch } = this;
    let mayBeLone = inputs.length === 1 && !isOutputNamed;
    const observer: DiskObserver = {
      read: (file) => mayBeLone && watch.read(file),
      listed: (folder) => mayBeLone && watch.listed(folder),
      lookedUp: (folder, name) => mayBeLone && watch.lookedUp(folder, name),
    };
    let first: { source: FoundSource; watched: number } | undefined;
    for await (const source of this.#finder.search(inputs, { onDiagnostic, skip, observer })) {
      mayBeLone &&= !first && resolve(source.claim!.ticket.location) === resolve(inputs[0]!);
      first ??= { source, watched: watch.watched().length };
      yield source;
    }
    if (!mayBeLone || first?.watched !== watch.watched().length) return;
    const { source } = first;
    this.#claim = { key: JSON.stringify(source.claim!.ticket), sources: Promise.resolve([source]) };
  }
}
