import {
  type Color,
  cropPixels,
  formatColor,
  type Layer,
  type LevelData,
  resizePixels,
} from '@levelport/core';
import { colorOf, LINK_COLORS, withOpacity } from '../colors.js';
import type { TileIndex } from '../flat/tiles.js';
import { drawArrow, drawMarker } from '../looks.js';
import type { LegendEntry } from './legend.js';
import type { Connection, Mark } from './marks.js';

const distinct = (entries: LegendEntry[]) => [
  ...new Map(entries.map((entry) => [entry.text, entry])).values(),
];

export function swatchEntry(text: string, color: Color): LegendEntry {
  return {
    text,
    drawSample(canvas, [x, y], size) {
      const rect = { x: x - size / 2, y: y - size / 2, width: size, height: size };
      canvas.fillRect(rect, withOpacity(color, 0.5));
      canvas.strokeRect(rect, { color });
    },
  };
}

export function markerEntries(marks: readonly Mark[]): LegendEntry[] {
  return distinct(
    marks.map(({ entity }) => ({
      text:
        colorOf(entity) === colorOf({ role: entity.role })
          ? entity.role
          : `${entity.team} ${entity.role}`,
      drawSample: (canvas, centre, size) =>
        drawMarker(canvas, entity, centre, { radius: size * 0.4 }),
    })),
  );
}

export function linkEntries(connections: readonly Connection[]): LegendEntry[] {
  return distinct(
    connections.map(({ link }) => ({
      text: `${link.type} link`,
      drawSample(canvas, [x, y], size) {
        const reach = size * 0.6;
        drawArrow(
          canvas,
          [
            [x - reach, y],
            [x + reach, y],
          ],
          { color: LINK_COLORS[link.type] },
        );
      },
    })),
  );
}

/** The level's own overlay layers, each by the mean colour of its first tile. */
export async function layerEntries(
  layers: readonly Layer[],
  { blobs }: LevelData,
  tiles: TileIndex,
): Promise<LegendEntry[]> {
  const entries: LegendEntry[] = [];
  for (const layer of layers) {
    if (layer.kind !== 'tiles' || !layer.palette[0]) continue;
    const { image, rect } = tiles.find(layer.palette[0]).still;
    const [red, green, blue] = resizePixels(cropPixels(await blobs.pixels(image), rect), 1, 1).data;
    entries.push(swatchEntry(layer.name, formatColor(red!, green!, blue!)));
  }
  return distinct(entries);
}
