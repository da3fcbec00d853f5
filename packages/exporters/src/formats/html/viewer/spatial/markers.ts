import {
  gapBetween,
  type SpatialArea,
  type SpatialEntity,
  type Vec2,
  type Vec3,
} from '@levelport/core';
import * as three from 'three';
import { colorOf, LINK_COLORS } from '../../../../render/colors.js';
import { PICK_RADIUS } from '../view.js';
import type { Scenery } from './scenery.js';
import type { Viewing } from './surfaces.js';

export type Placed = SpatialEntity & { position: Vec3 };

const MINOR_ROLES = new Set(['light', 'prop', 'marker', 'waypoint', 'path', 'region']);

const VERTEX_SHADER = `
attribute vec4 look;
uniform float cutHeight, pixelRatio;
varying vec3 vColor;
void main() {
  vColor = look.rgb;
  gl_PointSize = look.a * pixelRatio;
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  // A little nearer than it is, so that the floor it stands on does not cut it in half.
  gl_Position = position.z > cutHeight ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * vec4(seen.xyz * 0.97, 1.0);
}`;

const FRAGMENT_SHADER = `
varying vec3 vColor;
void main() {
  float reach = 2.0 * length(gl_PointCoord - 0.5);
  if (reach > 1.0 || (RING && reach < 0.62)) discard;
  gl_FragColor = vec4(reach > (RING ? 0.88 : 0.72) ? vec3(0.04) : vColor, 1.0);
}`;

function pointsOf(
  entities: readonly Placed[],
  cutHeight: Viewing['cutHeight'],
  isRing: boolean,
): three.Points {
  const looks = entities.flatMap((entity) =>
    isRing
      ? [1, 1, 1, 32]
      : [...new three.Color(colorOf(entity)).toArray(), MINOR_ROLES.has(entity.role) ? 7 : 13],
  );
  const geometry = new three.BufferGeometry()
    .setAttribute(
      'position',
      new three.Float32BufferAttribute(
        entities.flatMap(({ position }) => position),
        3,
      ),
    )
    .setAttribute('look', new three.Float32BufferAttribute(looks, 4));
  const material = new three.ShaderMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    defines: { RING: String(isRing) },
    uniforms: { cutHeight, pixelRatio: { value: devicePixelRatio } },
    depthTest: !isRing,
    transparent: isRing,
  });
  return new three.Points(geometry, material);
}

function lineOf(points: readonly Vec3[], color: string): three.Line {
  const geometry = new three.BufferGeometry().setAttribute(
    'position',
    new three.Float32BufferAttribute(points.flat(), 3),
  );
  return new three.Line(
    geometry,
    new three.LineBasicMaterial({ color, depthTest: false, transparent: true }),
  );
}

/** A dot for each entity. Walls hide dots, but only the cut hides the chosen one. */
export class Markers {
  readonly dots: three.Points;
  readonly highlight = new three.Group();
  readonly #placed: Map<string | undefined, Placed>;

  constructor(
    private readonly area: SpatialArea,
    private readonly viewing: Viewing,
  ) {
    const placed = area.entities.filter(
      (entity): entity is Placed => entity.position !== undefined,
    );
    this.#placed = new Map(placed.map((entity) => [entity.id, entity]));
    this.dots = pointsOf(placed, viewing.cutHeight, false);
  }

  find(id: string | undefined): Placed | undefined {
    return this.#placed.get(id);
  }

  select(entity: Placed | undefined): void {
    for (const child of this.highlight.children) (child as three.Line).geometry.dispose();
    this.highlight.clear();
    if (!entity) return;
    this.highlight.add(pointsOf([entity], this.viewing.cutHeight, true));
    if (entity.path) this.highlight.add(lineOf(entity.path.points, colorOf(entity)));
    for (const from of this.#placed.values()) {
      for (const link of from.links) {
        const isHere = link.level === undefined && (link.area ?? this.area.id) === this.area.id;
        const to = isHere && this.#placed.get(link.entity);
        if (to && (from === entity || to === entity))
          this.highlight.add(lineOf([from.position, to.position], LINK_COLORS[link.type]));
      }
    }
  }

  /** The entity at a point of the screen: a dot in plain sight, or else a model or a door. */
  pick(at: Vec2, screen: Vec2, camera: three.Camera, scenery: Scenery): string | undefined {
    const { value: cutHeight } = this.viewing.cutHeight;
    const near = [...this.#placed.values()]
      .flatMap(({ id, position }) => {
        const place = new three.Vector3(...position);
        const { x, y, z } = place.clone().project(camera);
        const gap = gapBetween([((x + 1) * screen[0]) / 2, ((1 - y) * screen[1]) / 2], at);
        return Math.abs(z) < 1 && gap < PICK_RADIUS && place.z <= cutHeight
          ? { id, place, gap }
          : [];
      })
      .sort((a, b) => a.gap - b.gap);
    const isInSight = ({ id, place }: { id: string; place: three.Vector3 }) => {
      const way = place.clone().sub(camera.position);
      const ray = new three.Raycaster(
        camera.position,
        way.clone().normalize(),
        0,
        way.length() * 0.97,
      );
      const hit = scenery.hit(ray, cutHeight);
      return !hit || hit.entity === id;
    };
    const pointer = new three.Raycaster();
    pointer.setFromCamera(
      new three.Vector2((2 * at[0]) / screen[0] - 1, 1 - (2 * at[1]) / screen[1]),
      camera,
    );
    return near.slice(0, 8).find(isInSight)?.id ?? scenery.hit(pointer, cutHeight)?.entity;
  }
}
