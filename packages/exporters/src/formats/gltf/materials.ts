import {
  type Document,
  type Material as GltfMaterial,
  type Texture,
  TextureInfo,
} from '@gltf-transform/core';
import { type BlobKey, type Color, kept, type Material, parseColor } from '@levelport/core';
import { toLinear } from '../../engines/y-up.js';
import { materialName } from './names.js';
import type { Textures } from './textures.js';
import { UnlitMaterials } from './unlit.js';

type Factor = [red: number, green: number, blue: number, alpha: number];

const ALPHA_MODES = {
  opaque: 'OPAQUE',
  sky: 'OPAQUE',
  mask: 'MASK',
  blend: 'BLEND',
  add: 'BLEND',
  multiply: 'BLEND',
} as const;

function factorOf(color: Color = '#ffffff'): Factor {
  const [red, green, blue, alpha] = parseColor(color);
  return [toLinear(red / 255), toLinear(green / 255), toLinear(blue / 255), alpha / 255];
}

/** The colour of a material that is added or multiplied gets the same treatment as its image. */
function baseFactorOf({ color = '#ffffff', blend, image }: Material): Factor {
  const [red, green, blue] = parseColor(color);
  if (blend === 'multiply' && !image) return [0, 0, 0, 1 - (red + green + blue) / 765];
  if (blend !== 'add') return factorOf(color);
  const largest = Math.max(red, green, blue, 1);
  const [r, g, b] = [red, green, blue].map((channel) => toLinear(channel / largest));
  return [r!, g!, b!, largest / 255];
}

/** Repeating is glTF's default. */
function setClamp(info: TextureInfo | null, clamp = false): void {
  const edge = TextureInfo.WrapMode.CLAMP_TO_EDGE!;
  if (clamp) info?.setWrapS(edge).setWrapT(edge);
}

/** Makes each glTF material when it is first asked for, so that none is left unused. */
export class Materials {
  readonly #made = new Map<string, GltfMaterial>();
  readonly #shades = new Map<GltfMaterial, Map<Color, GltfMaterial>>();

  constructor(
    private readonly document: Document,
    private readonly textures: Textures,
  ) {}

  /** Shown as it is, whatever lights the viewer has. Its glow needs a `glowLayer`. */
  unlit(material: Material): GltfMaterial {
    return kept(this.#made, `unlit ${material.id}`, () =>
      this.#switchOffLights(this.#surface(material)),
    );
  }

  /** An unlit material under a light of one colour, which is squared as vertex colours are. */
  shaded(unlit: GltfMaterial, light: Color): GltfMaterial {
    const shades = kept(this.#shades, unlit, () => new Map());
    return kept(shades, light, () => {
      const shown = parseColor(light);
      const factor = unlit.getBaseColorFactor().map((value, at) => value * (shown[at]! / 255) ** 2);
      const made = unlit.clone().setName(`${unlit.getName()} (${light})`);
      return this.#switchOffLights(made.setBaseColorFactor(factor as Factor));
    });
  }

  /** Lit by the viewer, and shaded by `lightmap` on the second UV set. */
  lit(material: Material, lightmap?: Texture): GltfMaterial {
    return kept(this.#made, `lit ${lightmap?.getName()} ${material.id}`, () => {
      const made = this.#surface(material);
      if (material.glowImage) this.#setGlow(made, material, this.textures.of(material.glowImage));
      if (!lightmap) return made;
      made
        .setOcclusionTexture(lightmap)
        .setExtras({ ...made.getExtras(), occlusionIsLightmap: true });
      setClamp(made.getOcclusionTextureInfo(), true);
      // Pages lie edge to edge in the atlas, and would run together in smaller copies of it.
      made.getOcclusionTextureInfo()!.setTexCoord(1).setMinFilter(TextureInfo.MinFilter.LINEAR!);
      return made;
    });
  }

  /** Viewers ignore what an unlit material emits, so its glow is a clear sheet just above it. */
  glowLayer(material: Material, glowImage: BlobKey): GltfMaterial {
    return kept(this.#made, `glow ${material.id}`, () => {
      const texture = this.textures.of(glowImage, 'add');
      const [red, green, blue] = parseColor(material.glowColor ?? '#ffffff');
      const made = this.#matt(`${material.name} (glow)`)
        .setAlphaMode('BLEND')
        .setDoubleSided(material.doubleSided ?? false)
        .setBaseColorFactor([0, 0, 0, Math.max(red, green, blue) / 255])
        .setBaseColorTexture(texture);
      setClamp(made.getBaseColorTextureInfo(), material.clamp);
      this.#setGlow(made, material, texture);
      return made;
    });
  }

  /** For geometry that is only data. Its alpha is below the cutoff, which takes no extension. */
  undrawn(): GltfMaterial {
    return kept(this.#made, 'undrawn', () =>
      this.#matt('undrawn').setAlphaMode('MASK').setAlpha(0),
    );
  }

  #matt(name: string): GltfMaterial {
    return this.document
      .createMaterial(materialName(name))
      .setMetallicFactor(0)
      .setRoughnessFactor(1);
  }

  #switchOffLights(made: GltfMaterial): GltfMaterial {
    this.document.createExtension(UnlitMaterials).materials.add(made);
    return made;
  }

  #surface(material: Material): GltfMaterial {
    const { name, image, blend, doubleSided = false, decal, clamp, properties } = material;
    const made = this.#matt(name)
      .setAlphaMode(ALPHA_MODES[blend])
      .setDoubleSided(doubleSided)
      .setBaseColorFactor(baseFactorOf(material))
      .setExtras({
        blend,
        ...(decal && { decal }),
        properties,
        ...(materialName(name) !== name && { name }),
      });
    if (!image) return made;
    const treatment = blend === 'add' || blend === 'multiply' ? blend : undefined;
    made.setBaseColorTexture(this.textures.of(image, treatment));
    setClamp(made.getBaseColorTextureInfo(), clamp);
    return made;
  }

  #setGlow(made: GltfMaterial, { glowColor, clamp }: Material, texture: Texture): void {
    const [red, green, blue] = factorOf(glowColor);
    made.setEmissiveFactor([red, green, blue]).setEmissiveTexture(texture);
    setClamp(made.getEmissiveTextureInfo(), clamp);
  }
}
