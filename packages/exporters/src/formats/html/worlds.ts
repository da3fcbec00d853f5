import {
  type BlobKey,
  type Blobs,
  encodePng,
  type LevelData,
  type Mesh,
  mapLimited,
  resizePixels,
  roundTo,
  type SpatialArea,
  type Vec3,
} from '@levelport/core';
import { choosePose } from '../../render/eye/choose-pose.js';
import { playerOf } from '../../render/player.js';
import { loadParts } from '../../render/raster/scene.js';
import { baseColorOf } from '../../render/raster/surface.js';
import type { WorldData, Worlds } from './page-data.js';

/** Larger textures add megabytes to the page, and little to a look around. */
const LONGEST_TEXTURE_SIDE = 512;
const ENCODES_IN_FLIGHT = 4;

const BASE64_PIECE_BYTES = 3 * 4096;

function base64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += BASE64_PIECE_BYTES) {
    const piece = bytes.subarray(at, at + BASE64_PIECE_BYTES);
    text += btoa(Reflect.apply(String.fromCharCode, undefined, piece));
  }
  return text;
}

async function dataAddress(blobs: Blobs, key: BlobKey, isLightmap: boolean): Promise<string> {
  const { width, height, file } = blobs.picture(key);
  const isJpeg = file?.extension === '.jpg';
  const shrink = LONGEST_TEXTURE_SIDE / Math.max(width, height);
  if (isJpeg || isLightmap || shrink >= 1) {
    return `data:image/${isJpeg ? 'jpeg' : 'png'};base64,${base64(await blobs.bytes(key))}`;
  }
  // Alpha has no weight, since an opaque surface shows every texel.
  const [across, down] = [Math.ceil(width * shrink), Math.ceil(height * shrink)];
  const shrunk = resizePixels(await blobs.pixels(key), across, down, 0);
  return `data:image/png;base64,${base64(await encodePng(shrunk))}`;
}

/** The last digit of a sine differs between Node and browsers. */
const rounded = (vector: Vec3) => vector.map((value) => roundTo(value, 4)) as Vec3;

const meshesOf = ({ meshes, models }: Pick<WorldData, 'meshes' | 'models'>) => [
  ...meshes,
  ...models.flatMap((model) => model.meshes),
];

async function worldOf(area: SpatialArea, data: LevelData): Promise<WorldData> {
  const skyMaterials = new Set(
    data.level.materials.filter(({ blend }) => blend === 'sky').map(({ id }) => id),
  );
  const drawn = (meshes: Mesh[]) => meshes.filter(({ material }) => !skyMaterials.has(material));
  const worn = new Set(area.entities.map(({ model }) => model?.id));
  const meshes = drawn(area.meshes);
  const models = (data.level.models ?? [])
    .filter(({ id }) => worn.has(id))
    .map((model) => ({ ...model, meshes: drawn(model.meshes), colliders: [] }));
  const used = new Set(meshesOf({ meshes, models }).map(({ material }) => material));
  const start = choosePose(area, await loadParts(area, data));
  return {
    area: area.id,
    meshes,
    models,
    materials: data.level.materials
      .filter(({ id }) => used.has(id))
      .map((material) => ({
        ...material,
        properties: {},
        tint: baseColorOf(material),
      })),
    sky: area.sky,
    start: start && {
      ...start,
      position: rounded(start.position),
      forward: rounded(start.forward),
    },
    bodyHeight: playerOf(area).height,
  };
}

export async function packWorlds(areas: readonly SpatialArea[], data: LevelData): Promise<Worlds> {
  const worlds = await mapLimited(areas, 1, (area) => worldOf(area, data));
  const meshes = worlds.flatMap(meshesOf);
  const lightmaps = new Set(meshes.flatMap(({ lightmap }) => lightmap ?? []));
  const buffers = new Set(meshes.map(({ buffer }) => buffer));
  const textures = worlds.flatMap(({ materials, sky }) => [
    ...materials.flatMap(({ image, glowImage }) => [image ?? [], glowImage ?? []].flat()),
    ...Object.values(sky?.faces ?? {}),
  ]);
  const entries = await mapLimited(
    [...new Set([...buffers, ...lightmaps, ...textures])],
    ENCODES_IN_FLIGHT,
    async (key) => [
      key,
      buffers.has(key)
        ? base64(await data.blobs.bytes(key))
        : await dataAddress(data.blobs, key, lightmaps.has(key)),
    ],
  );
  return { worlds, blobs: Object.fromEntries(entries) };
}
