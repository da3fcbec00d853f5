import {
  type Blobs,
  boundsOf,
  type FlatArea,
  type ImageLayer,
  type ImagePiece,
  intersectionOf,
  kept,
  type Layer,
  overlaps,
  type Rect,
  unionOf,
  viewOf,
  withoutExtension,
} from '@levelport/core';
import { composePicture, repeatPicture } from './compose.js';

/** The largest texture that every engine and graphics card in use takes. */
export const LONGEST_SIDE = 4096;

/** What is larger than that is cut finer, since a piece takes several times its size to encode. */
const PIECE_SIDE = 2048;

function wholePixels({ x, y, width, height }: Rect): Rect {
  const { floor, ceil } = Math;
  return boundsOf([
    [floor(x), floor(y)],
    [ceil(x + width), ceil(y + height)],
  ]);
}

/** Where copies of `size` start, so that they cover `length` from `from` on. */
function repeatsOf(start: number, size: number, from: number, length: number): number[] {
  const first = start + Math.floor((from - start) / size) * size;
  return Array.from(
    { length: Math.ceil((from + length - first) / size) },
    (_, n) => first + n * size,
  );
}

/** Rewrites image layers as pictures that Tiled and engines can load, adding those to `blobs`. */
export class ArtCutter {
  readonly #backgrounds = new Map<string, string>();

  /** @param isSpared Tells the layers that stay as they are. */
  constructor(
    private readonly blobs: Blobs,
    private readonly isSpared: (layer: ImageLayer) => boolean,
  ) {}

  /** Makes one whole image of each repeating layer, which in a world would spill over its map. */
  unrepeat(area: FlatArea): FlatArea {
    return withImageLayers(area, (layer, view) => {
      const [piece, ...others] = layer.pieces;
      if (this.isSpared(layer) || !piece || others.length > 0 || !(layer.repeatX || layer.repeatY))
        return layer;
      if (layer.parallax || view.width * view.height === 0) return layer;
      if (Math.max(view.width, view.height) > LONGEST_SIDE) return layer;
      const recipe = JSON.stringify([piece, layer.repeatX, layer.repeatY, view]);
      const name = `art/${withoutExtension(piece.image).split('/').at(-1)}`;
      const image = kept(this.#backgrounds, recipe, () =>
        this.blobs.addImage(name, repeatPicture(this.blobs, piece, layer, view)),
      );
      const pieces = [{ image, x: view.x, y: view.y }];
      return { ...layer, pieces, repeatX: undefined, repeatY: undefined };
    });
  }

  /** Joins the pieces of each mosaic, and cuts up what is too large, keeping what is in view. */
  recut(area: FlatArea): FlatArea {
    return withImageLayers(area, (layer, view) => {
      const boxes = layer.pieces.map((piece) => this.#boxOf(piece));
      const whole = wholePixels(unionOf(boxes));
      const fits = this.isSpared(layer) || Math.max(whole.width, whole.height) <= LONGEST_SIDE;
      if (boxes.length < 2 && fits) return layer;
      const isJpeg = layer.pieces.every(({ image }) => image.endsWith('.jpg'));
      const background = isJpeg ? (area.backgroundColor ?? '#000000') : undefined;
      const pieces = blocksOf(boxes, intersectionOf(whole, view)).map(
        ({ block, members }, index) => {
          const box = intersectionOf(block, wholePixels(unionOf(members.map((at) => boxes[at]!))));
          const patches = members.map((at) => layer.pieces[at]!);
          const picture = composePicture(this.blobs, patches, box, background);
          const image = this.blobs.addImage(`art/${area.id}-${layer.id}-${index + 1}`, picture);
          return { image, x: box.x, y: box.y };
        },
      );
      return { ...layer, pieces };
    });
  }

  #boxOf({ image, x, y }: ImagePiece): Rect {
    const { width, height } = this.blobs.picture(image);
    return { x, y, width, height };
  }
}

/** The squares of `bounds` that are not empty, in reading order, each with the boxes that touch it. */
function blocksOf(boxes: readonly Rect[], bounds: Rect) {
  const side = Math.max(bounds.width, bounds.height) <= LONGEST_SIDE ? LONGEST_SIDE : PIECE_SIDE;
  const blocks = new Map<string, { block: Rect; members: number[] }>();
  boxes.forEach((box, index) => {
    if (!overlaps(box, bounds)) return;
    const part = intersectionOf(box, bounds);
    for (const y of repeatsOf(bounds.y, side, part.y, part.height)) {
      for (const x of repeatsOf(bounds.x, side, part.x, part.width)) {
        const block = intersectionOf({ x, y, width: side, height: side }, bounds);
        kept(blocks, `${x},${y}`, () => ({ block, members: [] })).members.push(index);
      }
    }
  });
  return [...blocks.values()]
    .filter(({ block }) => block.width * block.height > 0)
    .sort((a, b) => a.block.y - b.block.y || a.block.x - b.block.x);
}

/** @param change Gets the area's view in the layer's own pixels. */
function withImageLayers(
  area: FlatArea,
  change: (layer: ImageLayer, view: Rect) => ImageLayer,
): FlatArea {
  const visit = (layers: Layer[], outer: Rect): Layer[] =>
    layers.map((layer) => {
      const [dx, dy] = layer.offset ?? [0, 0];
      const view = { ...outer, x: outer.x - dx, y: outer.y - dy };
      if (layer.kind === 'group') return { ...layer, layers: visit(layer.layers, view) };
      return layer.kind === 'images' ? change(layer, wholePixels(view)) : layer;
    });
  return { ...area, layers: visit(area.layers, viewOf(area)) };
}
