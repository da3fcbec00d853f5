import {
  copyPixels,
  createPixels,
  type FlatArea,
  type FlatEntity,
  type LevelData,
  packRgba,
  parseColor,
  pictureOf,
  wordsOf,
} from '@levelport/core';
import { Canvas } from '@levelport/core/draw';
import { SHEET_COLORS } from '../../../render/colors.js';
import type { Window } from '../../../render/raster/view.js';
import { flatten, windowToGame } from '../../flatten.js';
import { asksFor, type Plan, type PlanRequest } from '../../planner.js';
import type { Survey } from '../sites.js';
import { layOutPicture, layOutThumbnail } from './layout.js';
import { drawKey, drawTitle } from './margins.js';
import { drawOverviewPanel } from './overview-panel.js';
import { pathsOf } from './paths.js';
import { drawSitePanel } from './site-panel.js';

/** One finished picture. Its entities lie on their sites' panels, for overlays to show. */
export function planSheet(
  survey: Survey,
  { level, blobs }: LevelData,
  request: Exclude<PlanRequest, { use: 'editor' }>,
): Plan {
  const { area } = survey;
  const { width, height, panels, margins } =
    request.use === 'picture'
      ? layOutPicture(survey, request.scale)
      : layOutThumbnail(survey, request.fit);
  const sheet = createPixels(width, height, { area: area.id });
  wordsOf(sheet).fill(packRgba(...parseColor(SHEET_COLORS.background)));

  const isLabelledLater = asksFor(request, 'labels');
  const paths = pathsOf(area);
  const onPanels = new Map<string, FlatEntity>();
  const windows = panels.map((panel): Window => {
    const { site, rect } = panel;
    const { pixels, window } = site
      ? drawSitePanel(panel, site, survey, { paths, withLabels: !isLabelledLater })
      : drawOverviewPanel(panel, survey, paths);
    copyPixels(pixels, { ...rect, x: 0, y: 0 }, sheet, rect.x, rect.y);
    const { left, top, pixelsPerUnit } = window;
    const onSheet = {
      ...window,
      left: left - rect.x / pixelsPerUnit,
      top: top + rect.y / pixelsPerUnit,
    };
    // The panel shows paths already, and one that left it would seem to cross its neighbours.
    for (const { path, ...entity } of site?.entities ?? []) {
      if (!(path && entity.role === 'path')) onPanels.set(entity.id, flatten(entity, onSheet));
    }
    return onSheet;
  });
  if (margins) {
    const canvas = new Canvas(sheet);
    drawTitle(canvas, level.title, survey, margins.header, margins.unit);
    drawKey(canvas, survey, paths, margins.footer, margins.unit);
  }

  const image = blobs.addImage(`images/${area.id}-plan`, pictureOf(sheet));
  const flat: FlatArea = {
    kind: 'flat',
    id: area.id,
    name: area.name,
    properties: area.properties,
    // True of the first panel. Each of the others has a scale of its own.
    toGame: windowToGame(windows[0]!, area.toGame),
    placement: { group: area.id, x: 0, y: 0 },
    backgroundColor: SHEET_COLORS.background,
    grid: { orientation: 'orthogonal', cellWidth: width, cellHeight: height, columns: 1, rows: 1 },
    layers: [
      { kind: 'images', id: 'plan', name: 'plan', pieces: [{ image, x: 0, y: 0 }], properties: {} },
    ],
    entities: area.entities.map(
      ({ position: _, path: __, ...entity }) =>
        onPanels.get(entity.id) ?? flatten(entity, windows[0]!),
    ),
  };
  return { areas: [flat], tilesets: [] };
}
