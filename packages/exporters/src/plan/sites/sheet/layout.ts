import { clamp, type Rect, type Size } from '@levelport/core';
import type { Band } from '../../sheet/margins.js';
import type { Site, Survey } from '../survey.js';

const PICTURE = { panel: 720, gap: 12, header: 56, footer: 40 };
/** A thumbnail with a shorter side below this shows the main site alone. */
const LEAST_SIDE_FOR_STRIP = 340;
const STRIP_SHARE = 0.28;
const LABELS_BY_SIDE: [least: number, Panel['labels']][] = [
  [900, 'all'],
  [LEAST_SIDE_FOR_STRIP, 'craft'],
  [200, 'notable'],
];

export interface Panel {
  /** `undefined` for the overview. */
  site: Site | undefined;
  rect: Rect;
  /** The size of text and marks, where 1 is natural. */
  unit: number;
  /** Which entities get a label. */
  labels: 'all' | 'craft' | 'notable' | 'none';
}

export interface Layout extends Size {
  panels: Panel[];
  /** Room for the title and the key. */
  margins?: { header: Band; footer: Band };
}

const needsOverview = ({ sites, strays }: Survey) =>
  sites.length !== 1 || strays.some(({ backdrop }) => !backdrop);

/** Cuts a length into whole pixels: `count` equal parts with gaps between. */
function divide(start: number, length: number, count: number, gap: number) {
  const edge = (index: number) => Math.round(start + (index * (length + gap)) / count);
  return Array.from({ length: count }, (_, index) => ({
    start: edge(index),
    length: Math.max(1, edge(index + 1) - edge(index) - gap),
  }));
}

/** The overview and every site, in rows that each fill the width. */
export function layOutPicture(survey: Survey, unit: number): Layout {
  const subjects = needsOverview(survey) ? [undefined, ...survey.sites] : survey.sites;
  const columns = subjects.length === 3 ? 3 : Math.ceil(Math.sqrt(subjects.length));
  const rows = Math.ceil(subjects.length / columns);
  const pixels = (natural: number) => Math.max(1, Math.round(natural * unit));
  const side = pixels(PICTURE.panel * (subjects.length === 1 ? 1.5 : 1));
  const [gap, header, footer] = [
    pixels(PICTURE.gap),
    pixels(PICTURE.header),
    pixels(PICTURE.footer),
  ];
  const inner = columns * (side + gap) - gap;
  const bottom = header + rows * (side + gap) - gap;

  const firstOfRow = (row: number) => Math.ceil((row * subjects.length) / rows);
  const panels = Array.from({ length: rows }).flatMap((_, row) => {
    const inRow = subjects.slice(firstOfRow(row), firstOfRow(row + 1));
    return divide(gap, inner, inRow.length, gap).map(({ start, length }, column): Panel => {
      const rect = { x: start, y: header + row * (side + gap), width: length, height: side };
      return { site: inRow[column], rect, unit, labels: 'all' };
    });
  });
  const band = (y: number, height: number) => ({ x: gap, y, width: inner, height, unit });
  const margins = { header: band(0, header), footer: band(bottom, footer) };
  return { width: inner + 2 * gap, height: bottom + footer, panels, margins };
}

/** The busiest site large, beside a strip with the overview and the next busiest. */
export function layOutThumbnail(survey: Survey, { width, height }: Size): Layout {
  const [busiest, ...others] = survey.sites.toSorted((a, b) => b.weight - a.weight);
  const shorter = Math.min(width, height);
  const unit = clamp(shorter / 600, 0.6, 8);
  const labels = LABELS_BY_SIDE.find(([least]) => shorter >= least)?.[1] ?? 'none';
  const main: Panel = { site: busiest, rect: { x: 0, y: 0, width, height }, unit, labels };
  if (!busiest || !needsOverview(survey) || shorter < LEAST_SIDE_FOR_STRIP) {
    return { width, height, panels: [main] };
  }

  const isWide = width > 1.2 * height;
  const [along, across] = isWide ? [height, width] : [width, height];
  const gap = Math.round(4 * unit);
  const depth = Math.round(Math.min(across * STRIP_SHARE, along / 2));
  const room = Math.max(2, Math.round(along / depth - 0.2));
  const shown = others.slice(0, room - 1).sort((a, b) => a.number - b.number);
  const subjects = [undefined, ...shown];
  const rectAt = (start: number, length: number, from: number, size: number): Rect =>
    isWide
      ? { x: from, y: start, width: size, height: length }
      : { x: start, y: from, width: length, height: size };
  const strip = divide(0, along, subjects.length, gap).map(
    ({ start, length }, index): Panel => ({
      site: subjects[index],
      rect: rectAt(start, length, across - depth, depth),
      unit: Math.max(0.55, unit * 0.75),
      labels: 'none',
    }),
  );
  return {
    width,
    height,
    panels: [{ ...main, rect: rectAt(0, along, 0, across - depth - gap) }, ...strip],
  };
}
