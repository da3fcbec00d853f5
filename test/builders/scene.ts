import {
  addColliderBuffer,
  createPixels,
  identityAffine,
  packMeshes,
  packRgba,
  pictureOf,
  wordsOf,
} from '@levelport/core';
import { makeLevel } from '../support/levels.js';

export const PLAYER = {
  radius: 15,
  height: 56,
  eyeHeight: 50,
  stepHeight: 18,
  jumpHeight: 45,
  maxSlopeDegrees: 45,
};

/** A picture whose pixel at (x, y) is `[red, green, blue, alpha?]`. */
export function paint(width, height, colorAt) {
  const pixels = createPixels(width, height);
  const words = wordsOf(pixels);
  for (let at = 0; at < words.length; at++) {
    words[at] = packRgba(...colorAt(at % width, Math.floor(at / width)));
  }
  return pictureOf(pixels);
}

export const plain = (...color) => paint(1, 1, () => color);

export function pixelAt({ width, data }, x, y) {
  const at = (Math.floor(y) * width + Math.floor(x)) * 4;
  return [...data.subarray(at, at + 4)];
}

/** The six faces of a box, each counter-clockwise from outside. The top comes first. */
export function boxQuads([x0, y0, z0], [x1, y1, z1]) {
  const ring = (z) => [
    [x0, y0, z],
    [x1, y0, z],
    [x1, y1, z],
    [x0, y1, z],
  ];
  const [low, high] = [ring(z0), ring(z1)];
  const sides = [0, 1, 2, 3].map((at) => [
    low[at],
    low[(at + 1) % 4],
    high[(at + 1) % 4],
    high[at],
  ]);
  return [high, low.toReversed(), ...sides];
}

/** The boxes that enclose a space, floor first and ceiling second. */
export function roomBoxes([x0, y0, z0], [x1, y1, z1], wall = 16) {
  const [west, south, east, north] = [x0 - wall, y0 - wall, x1 + wall, y1 + wall];
  const box = (...sides) => [sides.slice(0, 3), sides.slice(3)];
  return [
    box(west, south, z0 - wall, east, north, z0),
    box(west, south, z1, east, north, z1 + wall),
    box(west, south, z0, x0, north, z1),
    box(x1, south, z0, east, north, z1),
    box(x0, south, z0, x1, y0, z1),
    box(x0, y1, z0, x1, north, z1),
  ];
}

export const entity = (id, role, position, more = {}) => ({
  id,
  role,
  class: role,
  position,
  links: [],
  properties: {},
  ...more,
});

const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];

/**
 * A level of one spatial area. A surface is `quads` and the fields of its material, with pictures
 * in place of keys. Each quad starts at its image's bottom left. A collider is `quads` too.
 */
export function makeScene({ surfaces = [], colliders = [], sky, ...area }) {
  const data = makeLevel((blobs) => {
    const add = (picture) => picture && blobs.addImage('image', picture);
    const materials = [];
    const meshes = surfaces.map(({ quads, repeat = 1, lightmap, light, ...material }, index) => {
      const id = `material-${index}`;
      const [image, glowImage] = [add(material.image), add(material.glowImage)];
      const usual = { id, name: id, blend: 'opaque', lighting: 'lightmap', properties: {} };
      materials.push({ ...usual, ...material, image, glowImage });
      const uvs = (size) =>
        new Float32Array(quads.flatMap(() => [0, size, size, size, size, 0, 0, 0]));
      return {
        material: id,
        positions: new Float32Array(quads.flat(2)),
        indices: new Uint32Array(quads.flatMap((_, at) => QUAD_CORNERS.map((n) => at * 4 + n))),
        uvs: uvs(repeat),
        ...(lightmap && { lightmap: add(lightmap), lightmapUvs: uvs(1) }),
        ...(light && { colors: new Uint8Array(quads.flat().flatMap(() => [...light, 255])) }),
      };
    });
    const faces = Object.entries(sky ?? {}).map(([side, picture]) => [side, add(picture)]);
    const world = {
      kind: 'spatial',
      id: 'world',
      name: 'World',
      properties: {},
      toGame: identityAffine(),
      metresPerUnit: 0.0254,
      player: PLAYER,
      entities: [],
      meshes: packMeshes(blobs, 'world', meshes),
      colliders: colliders.map(({ quads, ...collider }) => {
        const corners = quads.flatMap((quad) => QUAD_CORNERS.flatMap((at) => quad[at]));
        const buffer = addColliderBuffer(blobs, 'collider', () => new Float32Array(corners));
        return { kind: 'solid', closed: true, buffer, ...collider };
      }),
      ...(sky && { sky: { faces: Object.fromEntries(faces) } }),
      ...area,
    };
    return { materials, areas: [world] };
  });
  return { ...data, area: data.level.areas[0] };
}
