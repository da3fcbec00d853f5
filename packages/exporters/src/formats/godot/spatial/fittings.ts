// The children that show what an entity is: its light, its camera, its path, or a sign for it.
import {
  clamp,
  DEGREE,
  rotate,
  type SpatialEntity,
  subtract,
  type Transform,
  UNTURNED,
} from '@levelport/core';
import { colorOf } from '../../../render/colors.js';
import type { SceneNode } from '../text/documents.js';
import { color, type Fields, numbers, Resource, vector } from '../text/values.js';
import { facing, ORIGIN, rounded, undone } from './space.js';
import type { Workshop } from './workshop.js';

const LIGHT_TYPES = {
  point: 'OmniLight3D',
  spot: 'SpotLight3D',
  directional: 'DirectionalLight3D',
};

/** Godot's field of view is from top to bottom, and a level's across a picture of 4:3. */
export const upright = (fovDegrees: number) =>
  clamp((2 * Math.atan(0.75 * Math.tan((fovDegrees * DEGREE) / 2))) / DEGREE, 1, 170);

export function fittingsOf({ light, camera }: SpatialEntity, { space }: Workshop): SceneNode[] {
  const forward = space.placed(ORIGIN, facing(UNTURNED));
  const nodes = [
    light && {
      name: 'Light',
      type: LIGHT_TYPES[light.type],
      fields: {
        ...(light.type !== 'point' && forward),
        // It is in the lightmaps already, and is there for those who light the level anew.
        visible: false,
        light_color: color(light.color),
        omni_range: light.type === 'point' ? space.metres(light.range) : undefined,
        spot_range: light.type === 'spot' ? space.metres(light.range) : undefined,
        spot_angle: light.coneDegrees && light.coneDegrees / 2,
      },
    },
    camera && {
      name: 'Camera',
      type: 'Camera3D',
      fields: { ...forward, fov: upright(camera.horizontalFovDegrees) },
    },
  ];
  return nodes.filter((node) => !!node);
}

export function pathNode(entity: SpatialEntity, root: Transform, shop: Workshop): SceneNode[] {
  if (!entity.path?.points.length) return [];
  const { points, closed } = entity.path;
  const all = [...points, ...(closed ? points.slice(0, 1) : [])].map((point) =>
    rounded(shop.space.point(rotate(undone(root.rotation), subtract(point, root.position)))),
  );
  const distinct = all.filter((point, at) => `${point}` !== `${all[at - 1]}`);
  const curve = new Resource('Curve3D', {
    // Godot bakes a point at every interval, and a route through space is long.
    bake_interval: Math.max(0.2, shop.spanMetres / 1000),
    _data: {
      points: numbers(
        'PackedVector3Array',
        distinct.flatMap((point) => [...ORIGIN, ...ORIGIN, ...point]),
      ),
      tilts: numbers('PackedFloat32Array', Array(distinct.length).fill(0)),
    },
    point_count: distinct.length,
  });
  const line = shop.showsSigns && {
    script: shop.folder.script('spatial/path_line'),
    color: color(colorOf(entity)),
  };
  return [{ name: 'Path', type: 'Path3D', fields: { curve, ...line } }];
}

/** Of one size on the screen, so that it is seen from any distance. */
const label = (name: string, entity: SpatialEntity, fields: Fields): SceneNode => ({
  name,
  type: 'Label3D',
  fields: { billboard: 1, fixed_size: true, modulate: color(colorOf(entity)), ...fields },
});

export const signNode = (entity: SpatialEntity) =>
  label('Sign', entity, { pixel_size: 0.003, text: '•', outline_size: 4 });

/** From far off, the names of a crowd would run together, so only its chiefs keep theirs. */
export function nameNode(entity: SpatialEntity, { spanMetres }: Workshop): SceneNode {
  const isChief = entity.emphasis === 'major' || entity.role === 'start';
  return label('Name', entity, {
    pixel_size: 0.001,
    offset: vector([0, -36]),
    text: entity.name || entity.class,
    visibility_range_end: isChief ? undefined : Math.max(20, Math.round(spanMetres / 20)),
  });
}
