import type { Runs } from './runs.js';
import { isOccluder } from './scene.js';
import { Triangle } from './triangle.js';
import { type Frame, isUnhidden, type ProjectedPart } from './visibility.js';

/** A triangle that shows. */
export interface Sighting {
  of: ProjectedPart;
  /** Where its corners start in the part's indices. */
  first: number;
  /** Occluders are 0, masks 1, decals 2, and what is seen through is 3. */
  stage: number;
  /** Where it is nearest. Occluders are not sorted, so theirs is not worked out. */
  nearness: number;
}

export function findSightings(parts: readonly ProjectedPart[], frame: Frame, runs: Runs) {
  const sightings: Sighting[] = [];
  const triangle = new Triangle(frame.view);
  for (const of of parts) {
    if (isOccluder(of.part)) addOccluders(sightings, of, runs);
    else addOverlays(sightings, of, frame, triangle);
  }
  return sightings;
}

function addOccluders(sightings: Sighting[], of: ProjectedPart, { heads }: Runs): void {
  for (let first = 0, id = of.firstId; first < of.part.indices.length; first += 3, id++) {
    if (heads[id]) sightings.push({ of, first, stage: 0, nearness: Infinity });
  }
}

function addOverlays(sightings: Sighting[], of: ProjectedPart, frame: Frame, triangle: Triangle) {
  const { indices, material } = of.part;
  const stage = material.decal ? 2 : material.blend === 'mask' ? 1 : 3;
  const doubleSided = material.doubleSided === true;
  for (let first = 0; first < indices.length; first += 3) {
    if (!triangle.set(of.projected, indices, first, doubleSided)) continue;
    const nearness = nearestUnhidden(frame, triangle);
    if (nearness > -Infinity) sightings.push({ of, first, stage, nearness });
  }
}

/** How near a triangle that is no occluder comes where it shows, or minus infinity. */
function nearestUnhidden(frame: Frame, triangle: Triangle): number {
  const { perX } = triangle.nearness;
  let best = -Infinity;
  for (let y = triangle.top; y < triangle.bottom; y++) {
    if (!triangle.scan(y)) continue;
    let near = triangle.nearness.at(triangle.left, y);
    for (let x = triangle.left; x < triangle.right; x++, near += perX) {
      if (near > best && isUnhidden(frame, near, x, y)) best = near;
    }
  }
  return best;
}
