import {
  boundsOf,
  clamp,
  expand,
  type LevelData,
  overlaps,
  type Pixels,
  type Rect,
  type Vec2,
} from '@levelport/core';
import { Canvas } from '@levelport/core/draw';
import { colorOf, LINK_COLORS, SHEET_COLORS, withOpacity } from '../colors.js';
import type { Scene } from '../flat/scenes.js';
import type { LayerChoice } from '../flat/shown-layers.js';
import { TileIndex } from '../flat/tiles.js';
import type { Viewport } from '../flat/viewport.js';
import { drawArrow, drawMarker } from '../looks.js';
import { CollisionOverlay } from './collision.js';
import { placeLabels } from './labels.js';
import { Legend } from './legend.js';
import { layerEntries, linkEntries, markerEntries, swatchEntry } from './legend-entries.js';
import { type Connection, connectionsOf, type Mark, marksOf } from './marks.js';
import { overlayLayers } from './names.js';

export interface Overlay {
  /** The rows that the legend adds below the picture. */
  legendHeight: number;
  draw(band: Pixels, top: number): void;
}

/** Lays out the annotations of one picture. */
export async function planOverlay(
  data: LevelData,
  scene: Scene,
  { width, height, projection }: Viewport,
  choice: LayerChoice,
): Promise<Overlay> {
  const wants = (name: string) => choice.overlays.has(name);
  const bounds = { x: 0, y: 0, width, height };
  const textSize = clamp(Math.round(Math.max(width, height) / 60), 9, 13);
  const radius = clamp(8 * projection.scale, 3, 5.5);
  const tiles = new TileIndex(data.level.tilesets);
  const marks = marksOf(scene, projection, choice, tiles);
  const inView = marks.filter(({ centre }) => isNear([centre], bounds, 0));
  const collision = wants('collision') && new CollisionOverlay(scene, projection, choice, tiles);
  const connections = wants('links') ? connectionsOf(marks) : [];
  const labels = wants('labels') ? placeLabels(inView, bounds, textSize, radius) : [];

  const layers = overlayLayers(scene.areas.map(({ area }) => area)).filter(({ id }) => wants(id));
  const entries = [
    ...(wants('markers') ? markerEntries(inView) : []),
    ...linkEntries(connections),
    ...(collision ? [...collision.colorsByClass].map((entry) => swatchEntry(...entry)) : []),
    ...(await layerEntries(layers, data, tiles)),
  ];
  const legend = new Legend(
    wants('legend') ? entries : [],
    width,
    clamp(width / 130, textSize, 40),
  );

  return {
    legendHeight: legend.height,
    draw(band, top) {
      const canvas = new Canvas(band, [0, top]);
      if (collision) collision.draw(canvas);
      if (wants('ranges')) for (const mark of marks) drawReach(canvas, mark);
      for (const connection of connections) drawConnection(canvas, connection, radius);
      if (wants('markers')) for (const mark of marks.toReversed()) drawMark(canvas, mark, radius);
      for (const { text, box } of labels) {
        const style = { color: SHEET_COLORS.text, halo: SHEET_COLORS.halo, size: textSize };
        canvas.drawText(text, [box.x + 1, box.y + box.height / 2], style);
      }
      legend.draw(canvas, height);
    },
  };
}

const isNear = (points: Vec2[], bounds: Rect, margin: number) =>
  overlaps(expand(boundsOf(points), margin + 0.5), bounds);

function drawReach(canvas: Canvas, { entity, range, path }: Mark): void {
  const color = colorOf(entity);
  if (range && overlaps(expand(range, 2), canvas.bounds)) {
    canvas.strokeRect(range, { color: withOpacity(color, 0.85), dash: 4 });
  }
  if (path && isNear(path, canvas.bounds, 4)) {
    const closed = entity.path?.closed;
    canvas.strokeLine(path, { color: withOpacity(SHEET_COLORS.halo, 0.5), width: 3.5, closed });
    canvas.strokeLine(path, { color, width: 1.5, closed });
  }
}

function drawConnection(canvas: Canvas, { link, from, to }: Connection, radius: number): void {
  if (!isNear([from.centre, to.centre], canvas.bounds, 12)) return;
  const [[ax, ay], [bx, by]] = [from.centre, to.centre];
  const share = Math.max(0, 1 - (1.5 * radius) / (Math.hypot(bx - ax, by - ay) || 1));
  const tip: Vec2 = [ax + (bx - ax) * share, ay + (by - ay) * share];
  drawArrow(canvas, [from.centre, tip], { color: LINK_COLORS[link.type], width: 1.5 });
}

function drawMark(canvas: Canvas, { entity, centre, outline }: Mark, radius: number): void {
  if (!isNear([centre, ...outline], canvas.bounds, 3 * radius)) return;
  const color = colorOf(entity);
  const closed = entity.shape?.kind !== 'polyline';
  if (entity.shape && closed) canvas.fillPolygon(outline, withOpacity(color, 0.12));
  // A frame leaves a sprite in plain sight, where a marker would cover it.
  const isFramed = entity.sprite && boundsOf(outline).width > 3 * radius;
  if (entity.shape || isFramed) canvas.strokeLine(outline, { color, width: 1.5, closed });
  const { headingDegrees } = entity;
  drawMarker(canvas, entity, isFramed ? outline[0]! : centre, {
    radius,
    headingDegrees,
    color: entity.role === 'light' ? entity.light?.color : undefined,
  });
}
