import { clamp, expand, type Rect, type Size } from '@levelport/core';
import type { Window } from '../../../render/raster/view.js';
import type { Band } from '../../sheet/margins.js';
import type { Storey } from '../split.js';
import type { Survey } from '../survey/index.js';

const { ceil, floor, max, min, round } = Math;

/** Where everything goes on a sheet. All panels show the same ground, so that storeys line up. */
export interface Layout extends Size {
  window: Window;
  panels: { storey: Storey; rect: Rect }[];
  /** The size of text and margins, where 1 suits a full picture. */
  unit: number;
  /** Room for the title, and for the scale bar and key. A thumbnail has neither. */
  margins?: { header: Band; footer: Band };
}

/** The shape that a sheet's panels are arranged to fill. */
const PAGE = { width: 2, height: 1.1 };

function groundOf({ bounds, lattice }: Survey): Rect {
  return expand(bounds, 2 * lattice.side + 0.03 * max(bounds.width, bounds.height));
}

function windowOn(ground: Rect, pixelsPerUnit: number): Window {
  const pixels = (length: number) => max(1, floor(length * pixelsPerUnit + 1e-6));
  const [width, height] = [pixels(ground.width), pixels(ground.height)];
  return { left: ground.x, top: ground.y + ground.height, pixelsPerUnit, width, height };
}

/** The number of columns with which `count` panels come out largest on a page. */
function columnsFor(count: number, { width, height }: Size): number {
  const scaleWith = (columns: number) =>
    min(PAGE.width / (columns * width), PAGE.height / (ceil(count / columns) * height));
  const options = Array.from({ length: count }, (_, index) => index + 1);
  return options.reduce((best, columns) => (scaleWith(columns) > scaleWith(best) ? columns : best));
}

export function layOutPicture(survey: Survey, storeys: readonly Storey[], scale: number): Layout {
  const ground = groundOf(survey);
  const longer = max(ground.width, ground.height);
  const [least, most] = storeys.length > 2 ? [720, 1000] : [900, 1400];
  const natural = clamp((longer / survey.player.height) * 20, least, most);
  const window = windowOn(ground, (natural * scale) / longer);
  const columns = columnsFor(storeys.length, ground);
  const rows = ceil(storeys.length / columns);
  const unit = scale * clamp((columns * window.width) / scale / 1400, 1, 1.6);
  const pixels = (length: number) => round(length * unit);
  const [gap, caption, band] = [pixels(16), pixels(storeys.length > 1 ? 30 : 0), pixels(52)];
  const step = { width: window.width + gap, height: window.height + gap + caption };
  const panelsWidth = columns * step.width + gap;
  const width = max(panelsWidth, pixels(640));
  const height = rows * step.height + 2 * band - gap;
  const bandAt = (y: number) => ({ x: gap, y, width: width - 2 * gap, height: band, unit });
  return {
    width,
    height,
    window,
    panels: storeys.map((storey, index) => {
      const x = gap + ((width - panelsWidth) >> 1) + (index % columns) * step.width;
      const y = band + caption + floor(index / columns) * step.height;
      return { storey, rect: { x, y, width: window.width, height: window.height } };
    }),
    unit,
    margins: { header: bandAt(0), footer: bandAt(height - band) },
  };
}

export function layOutThumbnail(survey: Survey, storey: Storey, fit: Size): Layout {
  const ground = groundOf(survey);
  const window = windowOn(ground, min(fit.width / ground.width, fit.height / ground.height));
  const { width, height } = window;
  const unit = clamp(max(width, height) / 600, 0.6, 2);
  return { width, height, window, panels: [{ storey, rect: { x: 0, y: 0, width, height } }], unit };
}
