import {
  type Blobs,
  createPixels,
  LevelportError,
  type Pixels,
  type Place,
  type Size,
  type Sky,
} from '@levelport/core';
import { isOccluder, isSky, type Part } from './scene.js';
import { Shader } from './shader.js';
import { findSightings, type Sighting } from './sightings.js';
import { skyBox } from './sky.js';
import { smoothEdges } from './smooth-edges.js';
import { loadSurface, type Surface } from './surface.js';
import { mipOf } from './texture.js';
import { Triangle } from './triangle.js';
import type { View } from './view.js';
import {
  countIds,
  drawOccluders,
  numberParts,
  type ProjectedPart,
  showBehind,
} from './visibility.js';

interface RenderOptions {
  sky?: Sky;
  /** From 0 to 1: the light that the darkest shadow is raised to. */
  ambient?: number;
  smooth?: boolean;
}

export interface Rendering {
  /** Seen from above, what shows nothing is transparent. */
  pixels: Pixels;
  nearness: Float32Array;
}

/** Drawing takes about 30 bytes a pixel. */
const MOST_PIXELS = 2 ** 24;

/** Refuses a size that would take too much memory to draw. */
export function checkRenderSize({ width, height }: Size, place: Place): void {
  if (width * height <= MOST_PIXELS) return;
  const message = `Found ${width} x ${height} pixels in one view of a 3D level; the limit is 4096 x 4096, or as many in another shape.`;
  throw new LevelportError(
    'limit-exceeded',
    message,
    place,
    'Ask for a smaller --size or --scale.',
  );
}

/** Finds what is in front, then decodes the images that show, then colours each pixel once. */
export async function render(
  parts: readonly Part[],
  view: View,
  blobs: Blobs,
  { sky = {}, ambient = 0, smooth }: RenderOptions = {},
): Promise<Rendering> {
  const all = numberParts([...parts, ...(view.eye ? skyBox(sky, view.eye) : [])]);
  const [scene, box] = [all.slice(0, parts.length), all.slice(parts.length)];
  const occluders = scene.filter(({ part }) => isOccluder(part));
  const windows = occluders.filter(({ part }) => isSky(part));
  const look = (through: View, skipped?: Uint8Array) => {
    const frame = drawOccluders(occluders, through, skipped);
    if (box.length > 0) showBehind(frame, windows, drawOccluders(box, through), countIds(all));
    return frame;
  };
  const frame = look(view);
  const { sightings, sizes } = findSightings(all, frame);
  const surfaces = new Map<ProjectedPart, Surface>();
  await Promise.all(
    [...new Set(sightings.map(({ of }) => of))].map(async (shown) => {
      surfaces.set(shown, await loadSurface(shown.part, blobs, sizes, ambient));
    }),
  );

  const pixels = createPixels(view.width, view.height);
  const colors = mipOf(pixels).texels;
  const shader = new Shader(frame, colors);
  const triangle = new Triangle(view);
  for (const { of, first, stage } of sightings.sort(drawingOrder)) {
    const surface = surfaces.get(of)!;
    triangle.set(of.projected, of.part.indices, first, true);
    shader.prepare(triangle, first, surface);
    if (stage === 0) shader.drawOccluder(triangle, of.firstId + first / 3, surface);
    else shader.drawOverlay(triangle, surface);
  }
  if (smooth) {
    const unseen = new Uint8Array(countIds(all)).fill(1);
    for (const { of, first } of sightings) unseen[of.firstId + first / 3] = 0;
    smoothEdges(colors, frame, (through) => look(through, unseen));
  }
  return { pixels, nearness: frame.nearness };
}

/** Stage by stage, and what is seen through from the back to the front. */
function drawingOrder(a: Sighting, b: Sighting): number {
  return a.stage - b.stage || (a.stage === 3 ? a.nearness - b.nearness : 0);
}
