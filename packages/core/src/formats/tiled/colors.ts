import type { Color } from '../../level/types.js';

/** Tiled writes the alpha first, and the level last. */
export function toTiledColor(color: Color): string {
  return `#${color.slice(7)}${color.slice(1, 7)}`;
}

export function fromTiledColor(text: string): Color | undefined {
  const [, alpha = 'ff', rgb] = /^#?([\da-f]{2})?([\da-f]{6})$/.exec(text.toLowerCase()) ?? [];
  return rgb && `#${rgb}${alpha === 'ff' ? '' : alpha}`;
}
