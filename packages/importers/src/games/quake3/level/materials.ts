import { type Color, kept, type Material, type Reporter } from '@levelport/core';
import { colorOfFractions } from '../../../shared/colors.js';
import type { ShaderEntry } from '../bsp/records.js';
import type { Quake3MaterialProperties } from '../properties.js';
import { adaptationFor } from '../shaders/adapt.js';
import type { Definition, ShaderLibrary } from '../shaders/library.js';
import { reduceOnModel } from '../shaders/on-model.js';
import { defaultShader, hasImage, type Reduced, reduceShader } from '../shaders/reduce.js';
import { directive, type Shader, type Stage, shaderKey } from '../shaders/script.js';
import { SAME_UVS, tintOf, type UvTransform, uvTransformOf } from '../shaders/still.js';
import { glowOf } from './glow.js';
import type { Images } from './images.js';
import { standIn } from './stand-ins.js';

/** A material, and what its shader asks of the surfaces that use it. */
export interface Finish {
  material: Material;
  /** Absent for a name with no script. */
  shader?: Shader;
  uvTransform: UvTransform;
  /** Only the reverse side is drawn. */
  reversed: boolean;
  usesVertexAlpha: boolean;
  lightmapImage?: string;
  lightStyles: readonly Stage[];
  /** On a model: its image is a reflection, which needs UVs of its own. */
  reflects?: boolean;
}

/** A colour that takes the light. */
export function plainFinish(id: string, color: Color): Finish {
  const properties: Quake3MaterialProperties = { flags: [], surfaceFlags: 0, contentFlags: 0 };
  return {
    material: { id, name: id, color, blend: 'opaque', lighting: 'vertex', properties },
    uvTransform: SAME_UVS,
    reversed: false,
    usesVertexAlpha: false,
    lightStyles: [],
  };
}

/** Turns the shaders that surfaces use into materials, one for each name. */
export class Materials {
  readonly #finishes = new Map<string, Promise<Finish | undefined>>();
  /** Two spellings may read alike. */
  readonly #ids = new Set<string>();

  constructor(
    private readonly library: ShaderLibrary,
    private readonly images: Images,
    private readonly report: Reporter,
  ) {}

  /** `undefined` for a shader that draws nothing. */
  finishOf(entry: ShaderEntry): Promise<Finish | undefined> {
    return kept(this.#finishes, shaderKey(entry.name), () => this.#create(entry));
  }

  /** A shader that the map uses too becomes a second material, since it is lit in another way. */
  finishOnModel(name: string): Promise<Finish | undefined> {
    const entry: ShaderEntry = {
      name: name || 'noshader',
      flags: new Set(),
      surfaceFlags: 0,
      contentFlags: 0,
    };
    return kept(this.#finishes, `\0${shaderKey(name)}`, () => this.#create(entry, true));
  }

  async #create(entry: ShaderEntry, isOnModel = false): Promise<Finish | undefined> {
    const { name, flags } = entry;
    const definition = this.library.find(name, this.report);
    const reduce = isOnModel ? reduceOnModel : reduceShader;
    const reduced = reduce(name, definition?.shader ?? defaultShader(name));
    const { base, lighting, sides, lightmapImage, lightStyles, reflects } = reduced;
    // Without its script, only the map's flags say that a surface is sky.
    const blend = !definition && flags.has('sky') ? 'sky' : reduced.mode;
    if (blend === 'none') return undefined;
    const shownName = await this.images.readable(name);
    const id = this.#ids.has(shownName) ? `${shownName}#${this.#ids.size}` : shownName;
    this.#ids.add(id);
    const material: Material = {
      id,
      name: shownName,
      blend,
      lighting: blend === 'sky' ? 'none' : lighting,
      ...(sides === 'both' && { doubleSided: true }),
      ...(base?.clamp && { clamp: true }),
      ...(definition?.shader.directives.has('polygonoffset') && { decal: true }),
      properties: await propertiesOf(entry, this.images, definition),
    };
    if (blend !== 'sky') await this.#dress(material, entry, reduced, definition?.shader);
    else if (!definition) await this.images.noteMissing(name);
    return {
      material,
      shader: definition?.shader,
      uvTransform: base ? uvTransformOf(base) : SAME_UVS,
      reversed: sides === 'back',
      usesVertexAlpha: !isOnModel && blend !== 'opaque' && base?.alphaGen[0] === 'vertex',
      lightmapImage,
      lightStyles,
      reflects,
    };
  }

  async #dress(material: Material, entry: ShaderEntry, reduced: Reduced, shader?: Shader) {
    const base = reduced.base!;
    const [red, green, blue, alpha] = tintOf(base);
    const opacity = material.blend === 'blend' || material.blend === 'mask' ? alpha : 1;
    const share = material.blend === 'add' && base.blend[0] === 'src_alpha' ? alpha : 1;
    const tint = colorOfFractions([red * share, green * share, blue * share, opacity]);
    if (base.image !== undefined && !hasImage(base)) {
      material.color = tint;
      return;
    }
    const editorImage = shader && directive(shader, 'qer_editorimage')?.[0];
    // Warsow's `material` alone means the shader's name. Of a video, that is the best there is.
    const wanted = base.image ?? entry.name;
    const image =
      (await this.images.require(wanted)) ??
      (editorImage ? await this.images.find(editorImage) : undefined);
    if (!image) {
      const look = standIn(entry);
      const isEffect = ['add', 'multiply'].includes(material.blend);
      Object.assign(
        material,
        look,
        isEffect && { blend: 'blend', color: `${look.color!.slice(0, 7)}30` },
      );
      material.properties.missingImage = await this.images.readable(wanted);
      return;
    }
    material.image = this.images.add(image, adaptationFor(reduced));
    material.properties.imageFile = image.path;
    if (tint !== '#ffffff') material.color = tint;
    if (material.blend === 'opaque') {
      Object.assign(
        material,
        await glowOf(await this.images.readable(shaderKey(entry.name)), reduced, this.images),
      );
    }
  }
}

async function propertiesOf(
  entry: ShaderEntry,
  images: Images,
  definition?: Definition,
): Promise<Quake3MaterialProperties> {
  const { flags, surfaceFlags, contentFlags } = entry;
  return {
    flags: [...flags],
    surfaceFlags,
    contentFlags,
    ...(definition && {
      script: definition.script,
      definition: (await images.readable(definition.text)).replace(/\r+\n?/g, '\n'),
    }),
  };
}
