import { clamp, expand, type Rect, type Size, type Vec2 } from '@levelport/core';
import type { Window } from '../../../render/raster/view.js';
import type { Split, Storey } from '../split.js';
import type { Survey } from '../survey/index.js';

const { ceil, floor, max, min, round } = Math;

/** Where everything goes on a sheet. All panels show the same ground, so that storeys line up. */
export interface Layout extends Size {
  window: Window;
  panels: { storey: Storey; corner: Vec2 }[];
  /** The size of text and margins, where 1 suits a full picture. */
  unit: number;
  /** Room for the title, and for the scale bar and key. A thumbnail has neither. */
  margins?: { header: Rect; footer: Rect };
}

/** A thumbnail is not divided into panels smaller than this, nor into more than these. */
const LEAST_PANEL_PIXELS = 200;
const MOST_THUMBNAIL_PANELS = 4;

function groundOf({ bounds, lattice }: Survey): Rect {
  return expand(bounds, 2 * lattice.side + 0.03 * max(bounds.width, bounds.height));
}

function windowOn(ground: Rect, pixelsPerUnit: number): Window {
  const pixels = (length: number) => max(1, floor(length * pixelsPerUnit + 1e-6));
  const [width, height] = [pixels(ground.width), pixels(ground.height)];
  return { left: ground.x, top: ground.y + ground.height, pixelsPerUnit, width, height };
}

/** The number of columns with which `count` panels come out largest within `fit`. */
function arrange(count: number, panel: Size, fit: Size, gap = 0) {
  const options = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, ceil(count / (index + 1))];
    const room = (length: number, parts: number) => max(1, floor((length + gap) / parts - gap));
    const scale = min(
      room(fit.width, columns) / panel.width,
      room(fit.height, rows) / panel.height,
    );
    return { columns, rows, scale };
  });
  return options.reduce((best, option) => (option.scale > best.scale ? option : best));
}

function place(storeys: readonly Storey[], columns: number, first: Vec2, step: Size) {
  return storeys.map((storey, index) => {
    const x = first[0] + (index % columns) * step.width;
    return { storey, corner: [x, first[1] + floor(index / columns) * step.height] as Vec2 };
  });
}

export function layOutPicture(survey: Survey, storeys: readonly Storey[], scale: number): Layout {
  const ground = groundOf(survey);
  const longer = max(ground.width, ground.height);
  const [least, most] = storeys.length > 2 ? [720, 1000] : [900, 1400];
  const natural = clamp((longer / survey.player.height) * 20, least, most);
  const window = windowOn(ground, (natural * scale) / longer);
  const { columns, rows } = arrange(storeys.length, ground, { width: 1600, height: 1100 });
  const unit = scale * clamp((columns * window.width) / scale / 1400, 1, 1.6);
  const pixels = (length: number) => round(length * unit);
  const [gap, caption, band] = [pixels(16), pixels(30), pixels(52)];
  const step = { width: window.width + gap, height: window.height + gap + caption };
  const panelsWidth = columns * step.width + gap;
  const width = max(panelsWidth, pixels(640));
  const height = rows * step.height + 2 * band - gap;
  const bandAt = (y: number) => ({ x: gap, y, width: width - 2 * gap, height: band });
  return {
    width,
    height,
    window,
    panels: place(storeys, columns, [gap + ((width - panelsWidth) >> 1), band + caption], step),
    unit,
    margins: { header: bandAt(0), footer: bandAt(height - band) },
  };
}

/** More panels hide less floor but show it smaller, so most levels get only one. */
export function layOutThumbnail(survey: Survey, splits: readonly Split[], fit: Size): Layout {
  const ground = groundOf(survey);
  const gap = 2;
  const options = splits.slice(0, MOST_THUMBNAIL_PANELS).map(({ storeys, hidden }) => {
    const { columns, rows, scale } = arrange(storeys.length, ground, fit, gap);
    const isLegible = scale * max(ground.width, ground.height) >= LEAST_PANEL_PIXELS;
    const worth = isLegible || storeys.length === 1 ? scale * (1 - hidden) ** 2 : 0;
    return { storeys, columns, rows, scale, worth };
  });
  const { storeys, columns, rows, scale } = options.reduce((a, b) => (b.worth > a.worth ? b : a));
  const window = windowOn(ground, scale);
  const step = { width: window.width + gap, height: window.height + gap };
  // Rounding may leave a pixel or two, and the side that fills the thumbnail is to fill it exactly.
  const filled = (length: number, room: number) => (room - length < storeys.length ? room : length);
  return {
    width: filled(columns * step.width - gap, fit.width),
    height: filled(rows * step.height - gap, fit.height),
    window,
    panels: place(storeys, columns, [0, 0], step),
    unit: clamp(max(fit.width, fit.height) / 640, 0.6, 2),
  };
}
