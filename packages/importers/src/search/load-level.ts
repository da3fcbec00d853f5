/// <reference lib="esnext.disposable" preserve="true" />
import {
  Blobs,
  type Cache,
  checkOptions,
  type Diagnostic,
  type Entry,
  type Level,
  type LevelData,
  Reporter,
  SWITCH,
} from '@levelport/core';
import type { LoadContext, Source, SourceLevel } from '../importer.js';
import { IMPORTERS } from '../importers.js';
import { handOverReview } from './review-edits.js';

export interface LoadedLevel extends LevelData, AsyncDisposable {
  /** Grows while the level is exported, since images are decoded only then. */
  diagnostics: Diagnostic[];
  /** Frees all that the level holds. Its blobs must not be read afterwards. */
  close(): Promise<void>;
}

export interface LoadOptions {
  /** Also looks for faults in the level's design, as `check` does. */
  thorough?: boolean;
  /** @internal See `LoadContext`. */
  artOnly?: boolean;
  /** @internal Keeps the diagnostics of a level that then fails to load. */
  report?: Reporter;
  /** @internal The caller will not edit the level, so no export need look for edits. */
  asItIs?: boolean;
  /** @internal Is shown the level as its files state it. The review then changes it in place. */
  beforeReview?(level: Level): void;
}

/** Where the engine has no such symbol yet, compilers of `await using` look for this one. */
const ASYNC_DISPOSE: typeof Symbol.asyncDispose =
  Symbol.asyncDispose ?? (Symbol.for('Symbol.asyncDispose') as never);

/** What the levels of one search have in common. */
interface Shared {
  assets: readonly Entry[];
  cache: Cache;
  origin: Blobs['origin'];
  onClose(): void;
}

/** @internal Runs an importer, completes what it returns to a level, and validates that. */
export async function loadSourceLevel(
  source: Source,
  entry: SourceLevel,
  { artOnly, asItIs, beforeReview, report = new Reporter(), ...options }: LoadOptions,
  { assets, cache, origin, onClose }: Shared,
): Promise<LoadedLevel> {
  checkOptions(options, { thorough: SWITCH });
  const blobs = new Blobs(report, cache);
  blobs.origin = origin;
  const context: LoadContext = {
    blobs,
    report,
    assets,
    thorough: options.thorough ?? false,
    artOnly,
    format: source.format,
    async followEdits(level, before) {
      for (const importer of IMPORTERS) await importer.followEdits?.(level, before, context);
    },
  };
  const { digest, ...parts } = await entry.load(context);
  const defaults: Omit<Level, 'images'> = {
    schemaVersion: 1,
    id: entry.id,
    title: entry.title,
    ...(source.author !== undefined && { author: source.author }),
    source: { game: source.game, format: source.format, path: entry.path ?? source.home.name },
    properties: {},
    areas: [],
    tilesets: [],
    materials: [],
    scripts: [],
    attachments: [],
  };
  const loaded = { ...defaults, ...parts };
  if (digest) loaded.source = { ...loaded.source, digest };
  if (assets.length > 0) {
    for (const importer of IMPORTERS) await importer.supplement?.(loaded, context);
  }
  const level: Level = { ...loaded, images: blobs.images() };
  const { validateLevel } = await import('@levelport/core/validate');
  validateLevel(level, blobs, { file: source.home.location });
  beforeReview?.(level);
  for (const importer of IMPORTERS) await importer.review?.(level, context);
  level.images = blobs.images();
  const review = IMPORTERS.find(({ name }) => name === level.source.game)?.review;
  if (asItIs) blobs.unedited = level;
  else if (review) handOverReview({ level, blobs }, review, report);
  return closable(level, blobs, report, onClose);
}

/** In a function of its own, so that what it returns holds on to nothing else of the loading. */
function closable(level: Level, blobs: Blobs, report: Reporter, onClose: () => void): LoadedLevel {
  const close = async () => {
    if (blobs.isReleased) return;
    blobs.release();
    onClose();
  };
  return { level, blobs, diagnostics: report.diagnostics, close, [ASYNC_DISPOSE]: close };
}
