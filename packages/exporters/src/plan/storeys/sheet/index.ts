import {
  copyPixels,
  createPixels,
  type FlatArea,
  type FlatEntity,
  type Level,
  type Pixels,
  packRgba,
  parseColor,
  pictureOf,
  type Size,
  type Vec2,
  wordsOf,
} from '@levelport/core';
import { Canvas } from '@levelport/core/draw';
import { SHEET_COLORS } from '../../../render/colors.js';
import { windowToGame } from '../../flatten.js';
import type { Plan } from '../../planner.js';
import type { Building } from '../building.js';
import { drawStorey } from '../draw/index.js';
import { type PlannedEntity, planEntities } from '../entities.js';
import type { Layout } from './layout.js';
import { drawCaption, drawKey, drawTitle } from './margins.js';
import { drawMarks } from './marks.js';

/** One finished picture of all storeys. Its entities lie on their panels, for overlays to show. */
export async function planSheet(
  building: Building,
  layout: Layout,
  level: Level,
  hasKey: boolean,
): Promise<Plan> {
  const { area, blobs } = building;
  const { width, height, window, panels } = layout;
  const storeys = panels.map(({ storey }) => storey);
  const planned = planEntities(building, storeys, window);
  const sheet = await drawSheet(building, layout, planned, level, hasKey);
  const image = blobs.addImage(`images/${area.id}-plan`, pictureOf(sheet));
  const [x, y] = panels[0]!.corner.map((pixels) => pixels / window.pixelsPerUnit) as Vec2;
  const flat: FlatArea = {
    kind: 'flat',
    id: area.id,
    name: area.name,
    properties: area.properties,
    // True of the first panel. The others show the same ground again.
    toGame: windowToGame({ ...window, left: window.left - x, top: window.top + y }, area.toGame),
    placement: { group: area.id, x: 0, y: 0 },
    backgroundColor: SHEET_COLORS.background,
    grid: { orientation: 'orthogonal', cellWidth: width, cellHeight: height, columns: 1, rows: 1 },
    layers: [
      { kind: 'images', id: 'plan', name: 'plan', pieces: [{ image, x: 0, y: 0 }], properties: {} },
    ],
    entities: planned.map(({ entity, storey = 0 }) =>
      onPanel(entity, panels[storey]!.corner, layout),
    ),
  };
  return { areas: [flat], tilesets: [] };
}

async function drawSheet(
  building: Building,
  { width, height, window, panels, unit, margins }: Layout,
  planned: readonly PlannedEntity[],
  level: Level,
  hasKey: boolean,
): Promise<Pixels> {
  const { area, player } = building;
  const sheet = createPixels(width, height, { area: area.id });
  wordsOf(sheet).fill(packRgba(...parseColor(SHEET_COLORS.background)));
  const canvas = new Canvas(sheet);
  const ground = margins ? SHEET_COLORS.panel : SHEET_COLORS.background;
  const style = { body: player.height * window.pixelsPerUnit, unit, detailed: !!margins };
  for (const [index, { storey, corner }] of panels.entries()) {
    const panel = await drawStorey(building, storey, window, ground);
    drawMarks(new Canvas(panel), planned, index, style);
    copyPixels(panel, { x: 0, y: 0, width: panel.width, height: panel.height }, sheet, ...corner);
    const metres = (storey.floorHeight - panels[0]!.storey.floorHeight) * area.metresPerUnit;
    if (panels.length > 1) drawCaption(canvas, index, metres, corner, unit);
  }
  if (margins) {
    const entities = planned.map(({ entity }) => entity).filter((each) => isWithin(each, window));
    drawTitle(canvas, level, margins.header, unit);
    drawKey(
      canvas,
      hasKey ? entities : [],
      window.pixelsPerUnit / area.metresPerUnit,
      margins.footer,
      unit,
    );
  }
  return sheet;
}

function isWithin({ position: [x, y] = [-1, -1] }: FlatEntity, { width, height }: Size): boolean {
  return x >= 0 && y >= 0 && x <= width && y <= height;
}

/** What lies outside its own panel would seem to be on another, so it is left off the sheet. */
function onPanel(entity: FlatEntity, [left, top]: Vec2, { window }: Layout): FlatEntity {
  const { position, path, ...placeless } = entity;
  const moved = ([x, y]: Vec2): Vec2 => [x + left, y + top];
  if (!position || !isWithin(entity, window)) return placeless;
  const points = path?.points.map(moved);
  return { ...placeless, position: moved(position), ...(points && { path: { ...path, points } }) };
}
