import {
  type EntityLayer,
  type FlatArea,
  type FlatEntity,
  type GroupLayer,
  type Layer,
  parseColor,
  type Rgba,
  type Vec2,
  walkLayers,
} from '@levelport/core';

/** A layer with all that its groups pass down to it. */
export interface ShownLayer {
  layer: Exclude<Layer, GroupLayer>;
  offset: Vec2;
  /** Multiplies each pixel. */
  tint: Rgba;
  opacity: number;
}

export interface LayerChoice {
  variant?: string;
  /** The overlay layers to show, by id. */
  overlays: ReadonlySet<string>;
}

export function variantsOf(area: FlatArea): string[] {
  return [...new Set([...walkLayers(area.layers)].flatMap(({ variant }) => variant ?? []))];
}

/** The layers to draw, bottom first. An area without the chosen variant shows its default. */
export function shownLayers(area: FlatArea, choice: LayerChoice): ShownLayer[] {
  const variants = variantsOf(area);
  const variant = variants.find((name) => name === choice.variant) ?? variants[0];
  const isShown = (layer: Layer): boolean => {
    if (layer.variant !== undefined && layer.variant !== variant) return false;
    if (layer.purpose === 'overlay') return choice.overlays.has(layer.id);
    return layer.variant !== undefined || !layer.hidden;
  };
  const descend = (layers: Layer[], outer: Omit<ShownLayer, 'layer'>): ShownLayer[] =>
    layers.filter(isShown).flatMap((layer) => {
      const own = parseColor(layer.tint ?? '#ffffff');
      const mixed = (channel: 0 | 1 | 2 | 3) => (own[channel] * outer.tint[channel]) / 255;
      const opacity = outer.opacity * Math.min(1, Math.max(0, layer.opacity ?? 1));
      const tint: Rgba = [mixed(0), mixed(1), mixed(2), mixed(3)];
      const [x, y] = layer.offset ?? [0, 0];
      const offset: Vec2 = [outer.offset[0] + x, outer.offset[1] + y];
      if (layer.kind === 'group') return descend(layer.layers, { offset, tint, opacity });
      return { layer, offset, tint, opacity };
    });
  return descend(area.layers, { offset: [0, 0], tint: [255, 255, 255, 255], opacity: 1 });
}

/**
 * The entities whose sprites a layer shows, bottom first.
 * @param layer Absent for the entities that name no layer, which are drawn above all.
 */
export function shownSprites({ entities }: FlatArea, layer?: EntityLayer): FlatEntity[] {
  const shown = entities.filter(
    (entity) => entity.sprite && entity.position && !entity.hidden && entity.layer === layer?.id,
  );
  return layer?.sortByY ? shown.sort((a, b) => a.position![1] - b.position![1]) : shown;
}
