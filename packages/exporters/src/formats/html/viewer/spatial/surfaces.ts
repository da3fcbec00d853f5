import {
  lightOn,
  type Mesh,
  type ModelLight,
  type Placed,
  parseColor,
  type Rgba,
} from '@levelport/core';
import * as three from 'three';
import type { WorldData } from '../../page-data.js';
import type { BlobCache } from './blob-cache.js';

export type Surface = three.Mesh<three.BufferGeometry, three.ShaderMaterial>;

/** What all surfaces of a world share. */
export interface Viewing {
  /** Nothing above this height is drawn, which opens roofs. */
  cutHeight: { value: number };
  /** Lifts dark values, as a game's brightness setting does. */
  gain: { value: number };
  /** The least light on any surface, so that a level set at night keeps its shape. */
  ambient: { value: number };
}

const VERTEX_SHADER = `
attribute vec2 lightUv;
attribute vec4 light;
uniform vec4 leastLight, directedLight;
uniform vec3 lightDirection;
varying vec2 vUv, vLightUv;
varying vec4 vLight;
varying vec3 vPlace;
void main() {
  vUv = uv; vLightUv = lightUv; vLight = COLORS ? light : vec4(1.0);
  if (MODEL_LIGHT) {
    vec3 facing = normalize(transpose(inverse(mat3(modelMatrix))) * normal);
    float share = NORMALS ? max(0.0, dot(facing, lightDirection)) : 0.5;
    vLight.rgb *= min(leastLight.rgb + directedLight.rgb * share, 1.0);
  }
  vPlace = (modelMatrix * vec4(position, 1.0)).xyz;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}`;

// Levels hold light at display brightness, so nothing here converts colour spaces. The canvas
// stays opaque whatever alpha an image has, or the page would show through.
const FRAGMENT_SHADER = `
uniform sampler2D image, glow, lightmap;
uniform vec4 tint, glowTint;
uniform float cutHeight, gain, ambient;
varying vec2 vUv, vLightUv;
varying vec4 vLight;
varying vec3 vPlace;
void main() {
  vec4 color = tint;
  if (IMAGE) color *= texture2D(image, vUv);
  if (LIGHTMAP) color.rgb *= max(texture2D(lightmap, vLightUv).rgb, ambient);
  else if (VERTEX_LIGHT) color.rgb *= max(vLight.rgb, ambient);
  if (VERTEX_ALPHA) color.a *= vLight.a;
  if (GLOW) color.rgb += texture2D(glow, vUv).rgb * glowTint.rgb;
  if (vPlace.z > cutHeight || (MASK && color.a < 0.5)) discard;
  if (LIFT) color.rgb = gain * color.rgb / (1.0 + (gain - 1.0) * color.rgb);
  gl_FragColor = vec4(color.rgb, BLEND ? color.a : 1.0);
}`;

const BLENDS: Partial<Record<string, three.ShaderMaterialParameters>> = {
  blend: { blendSrc: three.SrcAlphaFactor, blendDst: three.OneMinusSrcAlphaFactor },
  add: { blendSrc: three.OneFactor, blendDst: three.OneFactor },
  multiply: { blendSrc: three.DstColorFactor, blendDst: three.ZeroFactor },
};

const unit = (color: Rgba) => new three.Vector4(...color).divideScalar(255);

function geometryOf(
  { buffer: key, byteOffsets: at, vertexCount, triangleCount }: Mesh,
  blobs: BlobCache,
) {
  const part = (offset: number, length: number) => blobs.buffer(key).slice(offset, offset + length);
  const floats = (offset: number, each: number) =>
    new three.BufferAttribute(new Float32Array(part(offset, vertexCount * each * 4)), each);
  const geometry = new three.BufferGeometry()
    .setAttribute('position', floats(at.positions, 3))
    .setIndex(new three.BufferAttribute(new Uint32Array(part(at.indices, triangleCount * 12)), 1));
  if (at.normals !== undefined) geometry.setAttribute('normal', floats(at.normals, 3));
  if (at.uvs !== undefined) geometry.setAttribute('uv', floats(at.uvs, 2));
  if (at.lightmapUvs !== undefined) geometry.setAttribute('lightUv', floats(at.lightmapUvs, 2));
  if (at.colors !== undefined)
    geometry.setAttribute(
      'light',
      new three.BufferAttribute(new Uint8Array(part(at.colors, vertexCount * 4)), 4, true),
    );
  return geometry;
}

/** Makes what draws a mesh. The instances of a model share its geometry. */
export class Surfaces {
  readonly #materials: Map<string, WorldData['materials'][number]>;
  readonly #geometries = new Map<Mesh, three.BufferGeometry>();

  constructor(
    { materials }: WorldData,
    private readonly blobs: BlobCache,
    private readonly viewing: Viewing,
  ) {
    this.#materials = new Map(materials.map((material) => [material.id, material]));
  }

  of(placed: Placed<Mesh>): Surface {
    const { piece } = placed;
    if (!this.#geometries.has(piece)) this.#geometries.set(piece, geometryOf(piece, this.blobs));
    return new three.Mesh(this.#geometries.get(piece)!, this.#materialOf(piece, lightOn(placed)));
  }

  #materialOf(mesh: Mesh, light: ModelLight | undefined): three.ShaderMaterial {
    const { image, glowImage, glowColor, tint, blend, lighting, clamp, decal, doubleSided } =
      this.#materials.get(mesh.material)!;
    const hasColors = mesh.byteOffsets.colors !== undefined;
    const lightmap =
      lighting === 'lightmap' && mesh.byteOffsets.lightmapUvs !== undefined
        ? mesh.lightmap
        : undefined;
    const flags = {
      IMAGE: image !== undefined,
      GLOW: glowImage !== undefined,
      LIGHTMAP: lightmap !== undefined,
      COLORS: hasColors,
      NORMALS: mesh.byteOffsets.normals !== undefined,
      MODEL_LIGHT: light !== undefined,
      VERTEX_LIGHT: (hasColors || light !== undefined) && lighting !== 'none',
      VERTEX_ALPHA: hasColors && blend === 'blend',
      BLEND: blend === 'blend',
      MASK: blend === 'mask',
      LIFT: blend !== 'add' && blend !== 'multiply',
    };
    return new three.ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      defines: Object.fromEntries(
        Object.entries(flags).map(([name, isOn]) => [name, String(isOn)]),
      ),
      uniforms: {
        ...this.viewing,
        image: { value: this.blobs.texture(image, clamp ? 'clamp' : 'repeat') },
        glow: { value: this.blobs.texture(glowImage, clamp ? 'clamp' : 'repeat') },
        lightmap: { value: this.blobs.texture(lightmap, 'exact') },
        leastLight: { value: unit(parseColor(light?.ambient ?? '#000000')) },
        directedLight: { value: unit(parseColor(light?.directed ?? '#000000')) },
        lightDirection: { value: light?.direction ?? [0, 0, 1] },
        tint: { value: unit(tint) },
        glowTint: { value: unit(parseColor(glowColor ?? '#ffffff')) },
      },
      side: doubleSided ? three.DoubleSide : three.FrontSide,
      ...(BLENDS[blend] && {
        ...BLENDS[blend],
        blending: three.CustomBlending,
        blendSrcAlpha: three.ZeroFactor,
        blendDstAlpha: three.OneFactor,
        transparent: true,
        depthWrite: false,
      }),
      ...(decal && { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 }),
    });
  }
}
