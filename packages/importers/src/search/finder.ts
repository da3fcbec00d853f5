import {
  type Address,
  Cache,
  type Diagnostic,
  type DiskObserver,
  digestOfBytes,
  type Entry,
  host,
  LevelportError,
  loadDisk,
  type NamedBytes,
  Reporter,
  splitPath,
  type TreeSettings,
  withoutExtension,
} from '@levelport/core';
import { HEAD_BYTES, type Importer } from '../importer.js';
import { IMPORTERS } from '../importers.js';
import { claimFile, claimFolder, claimUnknownFile } from './claims.js';
import type { ClaimTicket, FindOptions, FoundLevel, FoundSource } from './found.js';
import {
  IN_MEMORY,
  type Input,
  isBytes,
  joinFiles,
  MemberOpener,
  openAssets,
  openInput,
  openPath,
} from './inputs.js';
import { loadSourceLevel } from './load-level.js';
import { answerable } from './own-importers.js';
import { type Find, Search } from './search.js';

interface SearchOptions {
  onDiagnostic(diagnostic: Diagnostic): void;
  skip?: readonly string[];
  observer?: DiskObserver;
}

/** What output is filed under: the source's path within the input, or else its own name. */
function sourceName(input: Entry, home: Entry): string {
  const [above, path] = [input, home].map(({ address }) => address.flatMap(splitPath));
  const isWithin = above!.every((name, index) => path![index] === name);
  const within = (isWithin && path!.slice(above!.length).join('/')) || home.name;
  const isFile = home.kind === 'file' || (home.archive && !home.parent);
  return isFile ? withoutExtension(within) : within;
}

function ticketFor({ importer, subject, named }: Find): ClaimTicket {
  let onDisk = subject;
  while (onDisk.archive) onDisk = onDisk.archive;
  const members = subject.address.slice(1);
  const { name, reachesFar } = importer;
  const { location } = onDisk;
  return { importer: name, reachesFar, location, members, kind: subject.kind, named };
}

/**
 * @internal One use of the library: its importers, its assets, and the one cache that its levels
 * share. That is emptied whenever no search is under way and no level is open.
 */
export class Finder {
  readonly cache = new Cache();
  readonly #importers: readonly Importer[];
  readonly #assetReport = new Reporter();
  #assets?: Promise<Entry[]>;
  readonly #filesRead = new Set<string>();
  #inMemory: NamedBytes[] = [];
  #users = 0;
  #reopened?: { location: string; observer: DiskObserver; opener: MemberOpener };

  /** @param assetObserver Hears of each use that is made of the assets. */
  constructor(
    private readonly options: FindOptions,
    private readonly assetObserver?: DiskObserver,
  ) {
    this.#importers = [...(options.importers ?? []).map(answerable), ...IMPORTERS];
  }

  async *search(
    inputs: readonly Input[],
    { onDiagnostic, skip = [], observer }: SearchOptions,
  ): AsyncGenerator<FoundSource> {
    const assets = await this.#openAssets();
    for (const diagnostic of this.#assetReport.diagnostics) onDiagnostic(diagnostic);
    const search = new Search({
      importers: this.#importers,
      assets,
      onDiagnostic,
      skip: new Set(skip.length > 0 ? skip.map((await loadDisk()).keyOfPath) : []),
    });
    this.#inMemory = inputs.filter(isBytes);
    const leave = this.#enter();
    try {
      for (const input of joinFiles(inputs, this.#settings())) {
        const entry = await openInput(input, this.#settings(observer)).catch((error) => {
          onDiagnostic(LevelportError.from(error).toDiagnostic());
        });
        if (!entry) continue;
        for await (const find of search.run(entry)) yield this.#found(find, entry, assets);
      }
    } finally {
      leave();
    }
  }

  /**
   * Makes a claim again, as a worker does. Its diagnostics were heard the first time. Claims in a
   * row with one location and observer share their archives, so a solid one is unpacked once.
   */
  async reclaim(ticket: ClaimTicket, observer: DiskObserver): Promise<FoundSource[]> {
    const { location, members, kind, named } = ticket;
    const importers = this.#importers.filter(({ name }) => name === ticket.importer);
    const assets = await this.#openAssets();
    const context = { named, assets, report: new Reporter() };
    if (this.#reopened?.location !== location || this.#reopened.observer !== observer) {
      const onDisk = await openPath(location, this.#settings(observer));
      this.#reopened = { location, observer, opener: new MemberOpener(onDisk) };
    }
    const subject = await this.#reopened.opener.open(members, kind);
    const claims =
      subject.kind === 'folder'
        ? await claimFolder(importers, subject, context)
        : [
            (await claimFile(
              importers,
              subject,
              await subject.readRange(0, HEAD_BYTES),
              context,
            )) ?? (await claimUnknownFile(importers, subject, context)),
          ];
    return claims.flatMap((claim) =>
      claim ? this.#found({ ...claim, subject, named }, subject, assets) : [],
    );
  }

  /** For a worker, whose levels come one by one and have no search around them. */
  stayOpen(): this {
    this.#enter();
    return this;
  }

  #settings(observer: DiskObserver = { read: (file) => this.#filesRead.add(file) }): TreeSettings {
    return { encoding: this.options.encoding, cache: this.cache, observer };
  }

  #openAssets(): Promise<Entry[]> {
    const assets = [this.options.assets ?? []].flat();
    this.#assets ??= openAssets(assets, this.#settings(this.assetObserver), this.#assetReport);
    return this.#assets;
  }

  /** A name alone tells nothing of files in memory, so their contents count too. */
  #identityOf({ address }: Entry): Address {
    if (address[0]!.split('/')[0] !== IN_MEMORY) return address;
    const digests = this.#inMemory.map(digestOfBytes);
    return [...address, host.digest('sha1', digests.join())];
  }

  /** @returns The way to leave. */
  #enter(): () => void {
    this.#users++;
    return () => {
      if (--this.#users === 0) this.cache.clear();
    };
  }

  #found(find: Find, input: Entry, assets: readonly Entry[]): FoundSource {
    const { source } = find;
    const { game, format, evidence, title, author, details, home } = source;
    const path = home.location;
    const about = {
      path,
      name: sourceName(input, home),
      game,
      format,
      evidence,
      title,
      author,
      details,
    };
    const levels = source.levels.map(
      (entry): FoundLevel => ({
        id: entry.id,
        title: entry.title,
        details: entry.details,
        source: about,
        load: (options = {}) => {
          const leave = this.#enter();
          const origin = { home: () => this.#identityOf(home), filesRead: this.#filesRead };
          const shared = { assets, cache: this.cache, origin, onClose: leave };
          return loadSourceLevel(source, entry, options, shared).catch((error) => {
            leave();
            throw error;
          });
        },
      }),
    );
    return { ...about, levels, claim: { home: home.address, ticket: ticketFor(find) } };
  }
}
