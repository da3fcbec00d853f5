import type { FlatArea, LevelData, Reporter, Size, SpatialArea, Tileset } from '@levelport/core';
import type { LookOptions } from '../exporter.js';

/** What will be drawn over a sheet, so that the sheet need not say it too. */
type Overlay = LookOptions['overlay'];

export type PlanRequest =
  /** Maps to edit: everything at true scale, with nothing but the ground drawn into the pictures. */
  | { use: 'editor' }
  /** One finished sheet, with its panels, titles and scale bar. `scale` 1 is the natural size. */
  | { use: 'picture'; scale: number; overlay?: Overlay }
  /** One finished sheet drawn at its final size, which is at most `fit`. */
  | { use: 'thumbnail'; fit: Size; overlay?: Overlay };

export interface Plan {
  /** For a sheet, these share one placement group, named after the spatial area. */
  areas: FlatArea[];
  tilesets: Tileset[];
}

/** Draws a spatial area from above, adding the images it needs to `data.blobs`. */
export type Planner = (
  area: SpatialArea,
  data: LevelData,
  request: PlanRequest,
  report: Reporter,
) => Promise<Plan>;

/** Whether an overlay will add this part to the sheet, which should then not draw its own. */
export function asksFor(
  { overlay }: { overlay?: Overlay },
  part: 'markers' | 'labels' | 'legend',
): boolean {
  return typeof overlay === 'object' ? overlay.includes(part) : overlay === true;
}
