import {
  type Diagnostic,
  type Entry,
  entryKey,
  type Folder,
  LEDGER_FOLDER,
  LevelportError,
  prefetchFiles,
  Reporter,
  type TreeFile,
} from '@levelport/core';
import { openArchive } from '../containers/index.js';
import { HEAD_BYTES, type Importer, type SearchContext, type Source } from '../importer.js';
import { isBystander } from './bystanders.js';
import { type Claim, claimFile, claimFolder, claimUnknownFile } from './claims.js';
import { NestingBudget } from './nesting-budget.js';
import { ownOutputIn } from './own-output.js';
import { reportUnknown } from './unknown-file.js';

/** A source, with the entry at which it was claimed. */
export interface Find extends Claim {
  subject: Entry;
  named: boolean;
}

export interface SearchSettings {
  importers: readonly Importer[];
  onDiagnostic(diagnostic: Diagnostic): void;
  assets: readonly Entry[];
  /** What is not to be searched, by `entryKey`. */
  skip: ReadonlySet<string>;
  /** Set within an archive. */
  budget?: NestingBudget;
}

/** Codes for a file that is what it is, which is no failure unless the user asked for it. */
const NOTHING_TO_IMPORT = new Set(['unsupported-format', 'no-level']);

const TOOL_FOLDERS = new Set([LEDGER_FOLDER, '.fseventsd', '.git', 'node_modules']);

const mayEnter = ({ name }: Folder) => !TOOL_FOLDERS.has(name);

const covers = (source: Source, entry: Entry) => entry === source.home || source.covers?.(entry);

/** Says whether the item was not there yet. */
function addIfNew<T>(set: Set<T>, item: T): boolean {
  const known = set.size;
  return set.add(item).size > known;
}

/** Walks folders and archives, and gives each source once, however often it is met. */
export class Search {
  readonly #homes = new Set<string>();
  readonly #entered = new Set<unknown>();
  /** What levelport wrote, by `entryKey`. */
  readonly #ownOutput = new Set<string>();
  #lastArchive?: Folder;

  constructor(private readonly settings: SearchSettings) {}

  /** @param input What the user named. */
  run(input: Entry): AsyncGenerator<Find> {
    return this.#visit(input, true, []);
  }

  /** @param nearby Sources claimed in the folders on the way here, which may cover what follows. */
  async *#visit(entry: Entry, named: boolean, nearby: Source[]): AsyncGenerator<Find> {
    const context = { named, assets: this.settings.assets, report: new Reporter() };
    try {
      if (entry.kind === 'file') yield* this.#visitFile(entry, context, nearby);
      else if (addIfNew(this.#entered, entry.identity))
        yield* this.#visitFolder(entry, context, nearby);
    } catch (error) {
      const failure = LevelportError.from(error, { file: entry.location });
      const mild = !named && NOTHING_TO_IMPORT.has(failure.code);
      context.report.add(failure.toDiagnostic(mild ? 'warning' : 'error'));
    }
    for (const diagnostic of context.report.diagnostics) this.settings.onDiagnostic(diagnostic);
  }

  /** Earlier output is passed over, unless the user named a folder that holds nothing else. */
  async *#visitFolder(folder: Folder, context: SearchContext, outer: Source[]) {
    const output = await ownOutputIn(folder);
    const keys = output.map(entryKey);
    for (const key of keys) this.#ownOutput.add(key);
    const foundBefore = this.#homes.size;
    yield* this.#visitEntries(folder, context, outer);
    for (const key of keys) this.#ownOutput.delete(key);
    if (output.length === 0) return;
    if (context.named && this.#homes.size === foundBefore) {
      return yield* new Search(this.settings).#visitEntries(folder, context, outer);
    }
    const message = "levelport's own output in this folder is passed over.";
    const hint = 'Name an export to read it.';
    context.report.info('file-skipped', message, { file: folder.location }, hint);
  }

  async *#visitEntries(folder: Folder, context: SearchContext, outer: Source[]) {
    const claims = await claimFolder(this.settings.importers, folder, context);
    const isNew = ({ source }: Claim) =>
      !this.#isSkipped(source.home) &&
      !folder.files().some((file) => this.#isSkipped(file) && source.covers?.(file));
    yield* this.#firstFinds(claims.filter(isNew), folder, context);
    if (claims.some(({ source }) => source.home === folder && !source.covers)) return;

    const nearby = [...outer, ...claims.map(({ source }) => source)];
    const isCovered = (entry: Entry) => nearby.some((source) => covers(source, entry));
    const isWanted = (entry: Entry) => !this.#isSkipped(entry) && !isCovered(entry);
    const files = folder.files().filter((file) => !isBystander(file) && isWanted(file));
    await prefetchFiles(files);
    for (const entry of [...files, ...folder.folders().filter(mayEnter)]) {
      if (this.settings.budget?.isSpent) return;
      if (isWanted(entry)) yield* this.#visit(entry, false, nearby);
    }
  }

  async *#visitFile(
    file: TreeFile,
    context: SearchContext,
    nearby: Source[],
  ): AsyncGenerator<Find> {
    const { importers } = this.settings;
    this.settings.budget?.charge(file);
    const head = await file.readRange(0, HEAD_BYTES);
    let claim = await claimFile(importers, file, head, context);
    if (!claim) {
      const archive = await openArchive(file, context.report, head);
      if (archive) return yield* this.#visitArchive(file, archive, context);
      claim = await claimUnknownFile(importers, file, context);
    }
    if (!claim) return reportUnknown(file, head, context);
    if (claim.source.covers) nearby.push(claim.source);
    yield* this.#firstFinds([claim], file, context);
  }

  async *#visitArchive(
    file: TreeFile,
    archive: Folder,
    context: SearchContext,
  ): AsyncGenerator<Find> {
    // What was unpacked to tell the last archive's game would otherwise fill the cache.
    for (const [, { cache, contents }] of this.#lastArchive?.walk() ?? []) cache.delete(contents);
    this.#lastArchive = archive;
    let heard = false;
    const onDiagnostic = (diagnostic: Diagnostic) => {
      heard = true;
      this.settings.onDiagnostic(diagnostic);
    };
    const { budget = new NestingBudget(file) } = this.settings;
    budget.enterArchive();
    const inner = new Search({ ...this.settings, onDiagnostic, budget });
    let found = false;
    for await (const find of inner.#visitFolder(archive, context, [])) {
      found = true;
      if (this.#isFirst(find.source)) yield find;
    }
    if (found || heard || context.report.diagnostics.length > 0) return;
    // A download in a collection is worth naming; for one deeper down, its holder is named.
    if (file.archive?.archive) return;
    throw new LevelportError(
      'no-level',
      'This archive holds no level or mission that levelport knows.',
      { file: archive.location },
      '`levelport inspect` lists what is in it. Give art or sounds for a level with --assets.',
    );
  }

  *#firstFinds(claims: Claim[], subject: Entry, { named }: SearchContext): Generator<Find> {
    for (const claim of claims) if (this.#isFirst(claim.source)) yield { ...claim, subject, named };
  }

  #isFirst({ game, home }: Source): boolean {
    return addIfNew(this.#homes, `${game}\0${entryKey(home)}`);
  }

  #isSkipped(entry: Entry): boolean {
    return this.settings.skip.has(entryKey(entry)) || this.#ownOutput.has(entryKey(entry));
  }
}
