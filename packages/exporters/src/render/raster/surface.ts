import { type BlobKey, type Blobs, type Material, parseColor, type Rgba } from '@levelport/core';
import { lightTable } from './blending.js';
import type { Part } from './scene.js';
import { mipOf, type Texture } from './texture.js';

/** What a part is painted with. */
export interface Surface {
  part: Part;
  blend: Material['blend'];
  clamp: boolean;
  image: Texture | undefined;
  lightmap: Texture | undefined;
  /** The vertex colours, where they are its light or their alpha counts. */
  colors: Uint8Array | undefined;
  vertexChannels: number;
  lightTable: Int32Array;
  glow: { texture: Texture; lightTable: Int32Array } | undefined;
}

const [COLOR_BITS, ALPHA_BITS] = [0xffffff, 0xff << 24];

/** Quiet tones of stone, wood and plaster, which tell one missing image from the next. */
const STAND_INS = [
  '#b9ad98',
  '#a3a9b0',
  '#b39c84',
  '#9faa9a',
  '#c0b8ab',
  '#ab9893',
  '#96a0ad',
  '#b5ae8e',
];

function standInFor({ name, blend }: Material): Rgba {
  // A missing flame or stain is better left out than drawn as a card.
  if (blend === 'add') return [0, 0, 0, 255];
  if (blend === 'multiply') return [255, 255, 255, 255];
  let hash = 0;
  for (const letter of name) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
  const [red, green, blue] = parseColor(STAND_INS[hash % STAND_INS.length]!);
  return [red, green, blue, blend === 'blend' ? 80 : 255];
}

/** What a material's image is multiplied by, or the colour it has in place of one. */
export function baseColorOf(material: Material): Rgba {
  if (material.color) return parseColor(material.color);
  return material.image === undefined ? standInFor(material) : [255, 255, 255, 255];
}

export async function loadSurface(
  part: Part,
  blobs: Blobs,
  ambient: number,
  textures: ReadonlyMap<BlobKey | undefined, Promise<Texture>>,
): Promise<Surface> {
  const { material, lightmap, lightmapUvs, colors } = part;
  const { blend, lighting, glowColor = '#ffffff' } = material;
  const mapped = lighting === 'lightmap' && lightmap !== undefined && lightmapUvs;
  const [image, glow, light] = await Promise.all([
    textures.get(material.image),
    textures.get(material.glowImage),
    mapped ? blobs.pixels(lightmap) : undefined,
  ]);
  const vertexChannels =
    (mapped || lighting === 'none' ? 0 : COLOR_BITS) | (blend === 'blend' ? ALPHA_BITS : 0);
  return {
    part,
    blend,
    clamp: material.clamp === true,
    image,
    lightmap: light && [mipOf(light)],
    colors: vertexChannels === 0 ? undefined : colors,
    vertexChannels,
    lightTable: lightTable(baseColorOf(material), ambient),
    glow: glow && { texture: glow, lightTable: lightTable(parseColor(glowColor), 0) },
  };
}
