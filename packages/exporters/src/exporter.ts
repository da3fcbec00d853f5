import type { LevelData, OutputFile, Rect, Reporter } from '@levelport/core';

export type Lighting = 'baked' | 'lightmap' | 'none';

/** How a map is drawn. */
export interface LookOptions {
  /** Annotations to add: `true` for all, or their names. */
  overlay?: boolean | readonly string[];
  /** Another look that the level offers, such as `night`. */
  variant?: string;
  /** The part to draw, in the pixels of the whole picture at scale 1. */
  region?: Rect;
}

/** Each exporter reads the options that apply to it. */
export interface ExportOptions extends LookOptions {
  /** Pictures: output pixels for each of the level's. */
  scale?: number;
  /** Tiled: one map for each group of areas, in place of one for each area. */
  merge?: boolean;
  /** glTF: how the level's light is kept. The default is `baked`. */
  lighting?: Lighting;
  /** glTF: add the colliders. */
  colliders?: boolean;
  /** @internal HTML: where the gallery is, and the pages of the source's other levels, as relative paths. */
  pages?: { gallery?: string; levels?: Readonly<Record<string, string>> };
}

/**
 * Turns a level into files, without touching the disk or changing the level. It reports whatever
 * its format cannot hold, and refuses a level it has no use for with the code `format-mismatch`.
 */
export type Exporter = (
  data: LevelData,
  options: ExportOptions,
  report: Reporter,
) => AsyncIterable<OutputFile>;
