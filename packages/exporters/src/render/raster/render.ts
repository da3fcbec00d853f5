import { type BlobKey, type Blobs, LevelportError, type Place, type Size } from '@levelport/core';
import { Mapping } from './mapping.js';
import { Runs } from './runs.js';
import { Shader } from './shader.js';
import { findSightings, type Sighting } from './sightings.js';
import { loadSurface, type Surface } from './surface.js';
import { loadTexture, type Texture } from './texture.js';
import { Triangle } from './triangle.js';
import { countIds, type Frame, type ProjectedPart } from './visibility.js';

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

/**
 * Decodes the images that show in a frame, then colours each of its pixels once.
 * @param ambient From 0 to 1: the light that the darkest shadow is raised to.
 * @returns The triangles that show.
 */
export async function paintFrame(
  parts: readonly ProjectedPart[],
  frame: Frame,
  colors: Int32Array,
  blobs: Blobs,
  ambient: number,
): Promise<Sighting[]> {
  const runs = new Runs(frame, countIds(parts));
  const sightings = findSightings(parts, frame, runs);
  const textures = new Map<BlobKey, Promise<Texture>>();
  for (const [key, finest] of finestMips(sightings, frame, blobs))
    textures.set(key, loadTexture(blobs, key, finest));
  const surfaces = new Map<ProjectedPart, Surface>();
  await Promise.all(
    [...new Set(sightings.map(partOf))].map(async (shown) => {
      surfaces.set(shown, await loadSurface(shown.part, blobs, ambient, textures));
    }),
  );

  shadeAll(sightings.sort(drawingOrder), surfaces, new Shader(frame, colors, runs), frame);
  return sightings;
}

const partOf = ({ of }: Sighting) => of;

/** For each image that shows, the number of the finest mip that will be read. */
function finestMips(sightings: readonly Sighting[], { view }: Frame, blobs: Blobs) {
  const finest = new Map<BlobKey, number>();
  const triangle = new Triangle(view);
  const mapping = new Mapping();
  for (const { of, first } of sightings) {
    const { indices, uvs, material } = of.part;
    triangle.set(of.projected, indices, first, true);
    mapping.set(triangle, uvs);
    for (const key of [material.image, material.glowImage]) {
      if (key === undefined) continue;
      const level = mapping.isFlat ? mapping.flatLevel(blobs.picture(key)) : 0;
      finest.set(key, Math.min(level, finest.get(key) ?? level));
    }
  }
  return finest;
}

function shadeAll(
  sightings: readonly Sighting[],
  surfaces: ReadonlyMap<ProjectedPart, Surface>,
  shader: Shader,
  { view }: Frame,
): void {
  const triangle = new Triangle(view);
  for (const { of, first, stage } of sightings) {
    const surface = surfaces.get(of)!;
    triangle.set(of.projected, of.part.indices, first, true);
    shader.prepare(triangle, first, surface);
    if (stage === 0) shader.drawOccluder(of.firstId + first / 3, surface);
    else shader.drawOverlay(triangle, surface);
  }
}

/** Stage by stage, and what is seen through from the back to the front. */
function drawingOrder(a: Sighting, b: Sighting): number {
  return a.stage - b.stage || (a.stage === 3 ? a.nearness - b.nearness : 0);
}
