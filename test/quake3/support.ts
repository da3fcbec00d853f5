import { cross, dot, magnitude, readMesh, subtract } from '@levelport/core';

/** Each triangle of nine-number runs, or of an indexed mesh, as three points. */
export function trianglesOf({
  positions,
  indices = Array.from({ length: positions.length / 3 }, (_, at) => at),
}) {
  const corner = (at) => [
    positions[indices[at] * 3],
    positions[indices[at] * 3 + 1],
    positions[indices[at] * 3 + 2],
  ];
  return Array.from({ length: indices.length / 3 }, (_, index) =>
    [0, 1, 2].map((step) => corner(index * 3 + step)),
  );
}

export const faceNormal = ([a, b, c]) => cross(subtract(b, a), subtract(c, a));

export const areaOf = (triangles) =>
  triangles.reduce((sum, triangle) => sum + magnitude(faceNormal(triangle)) / 2, 0);

/** Positive for closed shapes that are counter-clockwise from outside. */
export const volumeOf = (triangles) =>
  triangles.reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);

export const meshesOf = ({ level, blobs }) =>
  Promise.all(level.areas[0].meshes.map((mesh) => readMesh(blobs, mesh)));

export const entityOf = ({ level }, className) =>
  level.areas[0].entities.find((entity) => entity.class === className);

export const pixelOf = async ({ blobs }, key, index = 0) => [
  ...(await blobs.pixels(key)).data.subarray(index * 4, index * 4 + 4),
];
