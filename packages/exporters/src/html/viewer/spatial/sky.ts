import type { Sky, SkySide, Vec3 } from '@levelport/core';
import * as three from 'three';
import type { BlobCache } from './surfaces.js';

/** For each face: where it lies, and the direction of its image's top. */
const FACES: Record<SkySide, [forward: Vec3, up: Vec3]> = {
  positiveX: [
    [1, 0, 0],
    [0, 0, 1],
  ],
  negativeX: [
    [-1, 0, 0],
    [0, 0, 1],
  ],
  positiveY: [
    [0, 1, 0],
    [0, 0, 1],
  ],
  negativeY: [
    [0, -1, 0],
    [0, 0, 1],
  ],
  up: [
    [0, 0, 1],
    [-1, 0, 0],
  ],
  down: [
    [0, 0, -1],
    [1, 0, 0],
  ],
};

/** A unit box that is drawn behind everything. Keep it on the camera. */
export function skyBoxOf({ faces, color = '#1c2433' }: Sky, blobs: BlobCache): three.Group {
  const box = new three.Group();
  for (const [side, [forward, up]] of Object.entries(FACES)) {
    const map = blobs.texture(faces?.[side as SkySide], 'exact');
    const material = new three.MeshBasicMaterial({
      ...(map ? { map } : { color }),
      depthTest: false,
      depthWrite: false,
      side: three.DoubleSide,
    });
    // Images are loaded top row first, so the square is turned over.
    const face = new three.Mesh(new three.PlaneGeometry(2, 2).scale(1, -1, 1), material);
    face.position.set(...forward);
    face.up.set(...up);
    face.lookAt(0, 0, 0);
    face.renderOrder = -1;
    box.add(face);
  }
  return box;
}
