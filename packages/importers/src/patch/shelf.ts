import {
  Cache,
  type Diagnostic,
  type Entry,
  type Level,
  type Reporter,
  type TreeSettings,
} from '@levelport/core';
import { SIDECAR_FILE } from '@levelport/core/formats/tiled';
import type { Source, SourceLevel } from '../importer.js';
import { IMPORTERS } from '../importers.js';
import { joinFiles, openAssets, openInput } from '../search/inputs.js';
import { type LoadedLevel, type LoadOptions, loadSourceLevel } from '../search/load-level.js';
import { Search } from '../search/search.js';
import type { Inputs, PatchOptions } from './results.js';
import { snapshotOf } from './undone.js';

export interface Candidate {
  source: Source;
  entry: SourceLevel;
}

export interface LoadedExport extends LoadedLevel {
  /** As in `PatchContext`. */
  stated: Level;
}

export interface Finds {
  /** For messages. */
  location: string;
  levels: Candidate[];
  sources: Source[];
  diagnostics: Diagnostic[];
}

/** One map of an export means nothing without the others, and the record beside them. */
function widened(entry: Entry): Entry {
  const isMap = entry.kind === 'file' && /\.(tmx|tmj|world)$/i.test(entry.name);
  return (isMap && entry.parent.file(SIDECAR_FILE) && entry.parent) || entry;
}

/** Finds and loads both sides of a patch, with one set of assets, and notes each file that is read. */
export class Shelf {
  readonly filesRead = new Set<string>();
  readonly assets: Promise<Entry[]>;
  readonly #settings: TreeSettings & { cache: Cache };

  constructor({ assets = [], encoding }: PatchOptions, report: Reporter) {
    const observer = { read: (file: string) => this.filesRead.add(file) };
    this.#settings = { encoding, cache: new Cache(), observer };
    this.assets = openAssets([assets].flat(), this.#settings, report);
  }

  async find(inputs: Inputs): Promise<Finds> {
    const [sources, diagnostics, locations]: [Source[], Diagnostic[], string[]] = [[], [], []];
    const search = new Search({
      importers: IMPORTERS,
      assets: await this.assets,
      onDiagnostic: (diagnostic) => diagnostics.push(diagnostic),
      skip: new Set(),
    });
    for (const input of joinFiles([inputs].flat(), this.#settings)) {
      const entry = await openInput(input, this.#settings);
      locations.push(entry.location);
      const wide = widened(entry);
      for await (const { source } of search.run(wide))
        if (wide === entry || source.home === wide) sources.push(source);
    }
    const levels = sources.flatMap((source) => source.levels.map((entry) => ({ source, entry })));
    return { location: locations.join(', '), levels, sources, diagnostics };
  }

  async load({ source, entry }: Candidate, options: LoadOptions = {}): Promise<LoadedLevel> {
    const shared = { assets: await this.assets, cache: this.#settings.cache, origin: undefined };
    return loadSourceLevel(source, entry, options, { ...shared, onClose() {} });
  }

  async loadExport(found: Candidate): Promise<LoadedExport> {
    let stated!: Level;
    const loaded = await this.load(found, {
      beforeReview: (level) => (stated = snapshotOf(level)),
    });
    return Object.assign(loaded, { stated });
  }
}
