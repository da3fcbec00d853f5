import {
  type ImageLayer,
  type ImagePiece,
  type Layer,
  type Vec2,
  walkLayers,
} from '@levelport/core';
import { tidy } from '@levelport/core/formats/tiled';
import type { MapContext } from './context.js';
import { setField, takeEdit } from './edits.js';

/** Pictures that were made for Tiled give way to the pieces that they were made of. */
export function takePictureEdits(
  layer: ImageLayer,
  found: Layer,
  isKnown: boolean,
  context: MapContext,
): void {
  const [left, top] = context.space.topLeft;
  const shown = [...walkLayers([found])].flatMap((each) => {
    const [x, y] = each.offset ?? [0, 0];
    return each.kind === 'images'
      ? each.pieces.map(({ image }) => ({ image, x: x + left, y: y + top }))
      : [];
  });
  const [outerX, outerY] = (found.kind === 'group' && found.offset) || [0, 0];
  const source = sourceOf(shown, context);
  const own =
    isKnown && found.kind === 'images' && layer.pieces.length === 1 ? layer.pieces[0] : undefined;
  const [first] = shown;
  const start = source?.start ?? (found.kind === 'images' ? (own ?? { x: 0, y: 0 }) : first);
  const offset: Vec2 | undefined =
    first && start
      ? [tidy(outerX + first.x - start.x), tidy(outerY + first.y - start.y)]
      : found.offset;
  // Tiled rounds the sum of the layer's offset and the piece's place, not the offset alone.
  const [oldX, oldY] = layer.offset ?? [0, 0];
  if (
    !(context.isResized && (source || own)) &&
    Math.hypot((offset?.[0] ?? 0) - oldX, (offset?.[1] ?? 0) - oldY) > 0.05
  ) {
    setField(layer, 'offset', offset?.some(Boolean) ? offset : undefined);
  }
  if (source) layer.pieces = source.layer.pieces;
  else if (found.kind === 'images')
    layer.pieces = shown.map(({ image }) => ({ image, x: start!.x, y: start!.y }));
  else layer.pieces = shown;
  const repeats = source?.layer ?? (found.kind === 'images' ? found : layer);
  takeEdit(layer, 'repeatX', repeats.repeatX, false);
  takeEdit(layer, 'repeatY', repeats.repeatY, false);
}

/** The exported layer that these pictures are, if they are all of it and as they were. */
function sourceOf(shown: ImagePiece[], { made, exported }: MapContext) {
  const start = shown[0] && made.get(shown[0].image)?.piece;
  if (!start) return undefined;
  const whole = new Set(
    [...made.values()].filter(
      ({ piece }) => piece?.area === start.area && piece.layer === start.layer,
    ),
  );
  const isInPlace = ({ image, x, y }: ImagePiece) => {
    const picture = made.get(image);
    if (!picture?.piece || picture.isEdited || !whole.has(picture)) return false;
    const { x: ownX, y: ownY } = picture.piece;
    return Math.hypot(x - shown[0]!.x - ownX + start.x, y - shown[0]!.y - ownY + start.y) < 0.5;
  };
  if (whole.size !== shown.length || !shown.every(isInPlace)) return undefined;
  const { layers = [] } = exported.find(({ area }) => area.id === start.area)?.area ?? {};
  const layer = [...walkLayers(layers)].find(({ id }) => id === start.layer);
  return layer?.kind === 'images' ? { layer, start } : undefined;
}
