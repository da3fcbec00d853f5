import {
  type Color,
  cropPixels,
  formatColor,
  type Layer,
  type LevelData,
  type LinkType,
  resizePixels,
  type Vec2,
} from '@levelport/core';
import { LINK_COLORS, withOpacity } from '../colors.js';
import type { TileIndex } from '../flat/tiles.js';
import type { LegendEntry } from '../legend.js';
import { drawArrow } from '../looks.js';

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

export function linkEntry(type: LinkType): LegendEntry {
  return {
    text: `${type} link`,
    sampleEms: 1.2,
    drawSample(canvas, [x, y], size) {
      const ends: Vec2[] = [
        [x - 0.6 * size, y],
        [x + 0.6 * size, y],
      ];
      drawArrow(canvas, ends, { color: LINK_COLORS[type] });
    },
  };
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
  return entries;
}
