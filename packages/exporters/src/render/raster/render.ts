import { type BlobKey, type Blobs, createPixels, type Pixels, type Sky } from '@levelport/core';
import { Mapping } from './mapping.js';
import { isOccluder, isSky, type Part } from './scene.js';
import { Shader } from './shader.js';
import { drawSky } from './sky.js';
import { smoothEdges } from './smooth-edges.js';
import { loadSurface, type Surface } from './surface.js';
import { mipOf } from './texture.js';
import { Triangle } from './triangle.js';
import { project, type View } from './view.js';
import {
  countIds,
  drawOccluders,
  type Frame,
  nearestPixels,
  nearestUnhidden,
  numberParts,
  type ProjectedPart,
} from './visibility.js';

export interface RenderOptions {
  sky?: Sky;
  /** From 0 to 1: the light that the darkest shadow is raised to. */
  ambient?: number;
  smooth?: boolean;
}

export interface Rendering {
  /** Seen from above, what shows nothing is transparent, and colours are multiplied by alpha. */
  pixels: Pixels;
  nearness: Float32Array;
}

const ONE_TEXEL = { width: 1, height: 1 };

/** A triangle that shows. */
interface Sighting {
  of: ProjectedPart;
  /** Where its corners start in the part's indices. */
  first: number;
  nearness: number;
}

export async function render(
  parts: readonly Part[],
  view: View,
  blobs: Blobs,
  { sky = {}, ambient = 0, smooth }: RenderOptions = {},
): Promise<Rendering> {
  const numbered = numberParts(parts);
  const occluders = numbered.filter(({ part }) => isOccluder(part));
  const frame = drawOccluders(occluders, view);
  const { sightings, sizes } = findSightings(numbered, frame);
  const surfaces = new Map<ProjectedPart, Surface>();
  await Promise.all(
    [...new Set(sightings.map(({ of }) => of))].map(async (shown) => {
      surfaces.set(shown, await loadSurface(shown.part, blobs, sizes));
    }),
  );

  const pixels = createPixels(view.width, view.height);
  const colors = mipOf(pixels).texels;
  const shader = new Shader(frame, colors, ambient);
  const triangle = new Triangle(view);
  const draw = ({ of, first }: Sighting) => {
    triangle.set(of.projected, of.part.indices, first, true);
    shader.draw(triangle, of.firstId + first / 3, first, of.part, surfaces.get(of)!);
  };
  const stage = (index: number) => sightings.filter(({ of }) => stageOf(of.part) === index);
  stage(0).forEach(draw);
  if (view.eye) await drawSky(colors, view, view.eye, sky, blobs);
  stage(1).forEach(draw);
  stage(2).forEach(draw);
  stage(3)
    .sort((a, b) => a.nearness - b.nearness)
    .forEach(draw);
  if (smooth) smoothEdges(colors, frame, occluders);
  return { pixels, nearness: frame.nearness };
}

/** Occluders, then masks, then decals, then what is seen through. */
function stageOf(part: Part): number {
  if (isOccluder(part)) return 0;
  if (part.material.decal) return 2;
  return part.material.blend === 'mask' ? 1 : 3;
}

/** The triangles that show, and for each image the most pixels across which it is drawn. */
function findSightings(parts: readonly ProjectedPart[], frame: Frame) {
  const { view } = frame;
  const nearest = nearestPixels(frame, countIds(parts));
  const triangle = new Triangle(view);
  const mapping = new Mapping();
  const sightings: Sighting[] = [];
  const sizes = new Map<BlobKey, number>();
  for (const of of parts) {
    const { part, projected, firstId } = of;
    if (isSky(part)) continue;
    const { indices, material } = part;
    const occludes = isOccluder(part);
    if (!occludes) project(part.positions, view, projected);
    let finest = Infinity;
    for (let first = 0, id = firstId; first < indices.length; first += 3, id++) {
      if (occludes && nearest[id]! < 0) continue;
      if (!triangle.set(projected, indices, first, material.doubleSided === true)) continue;
      const pixel = occludes ? nearest[id]! : nearestUnhidden(frame, triangle);
      if (pixel < 0) continue;
      const x = pixel % view.width;
      const y = (pixel - x) / view.width;
      mapping.set(triangle, part.uvs);
      finest = Math.min(finest, mapping.detailAt(x, y, ONE_TEXEL));
      sightings.push({ of, first, nearness: triangle.nearness.at(x, y) });
    }
    for (const key of [material.image, material.glowImage]) {
      if (key) sizes.set(key, Math.max(2 ** -finest, sizes.get(key) ?? 0));
    }
  }
  return { sightings, sizes };
}
