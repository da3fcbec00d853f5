import {
  type BlobKey,
  kept,
  type Material,
  type ModelLight,
  parseColor,
  SKY_SIDES,
  type Sky,
} from '@levelport/core';
import { NIGHT_SKY } from '../../../render/colors.js';
import { baseColorOf } from '../../../render/raster/surface.js';
import { fileName, type LevelFolder } from '../level-folder.js';
import { SCRIPTS } from '../scripts.generated.js';
import { color, type External, type Fields, numbers, Resource, vector } from '../text/values.js';
import { directionOf } from './space.js';

/** How a mesh is lit: by an atlas of lightmaps, or as a model, or else by its vertices. */
export interface Lighting {
  lightmap?: External;
  light?: ModelLight;
}

const SKY_UNIFORMS = {
  positiveX: 'east',
  negativeX: 'west',
  positiveY: 'north',
  negativeY: 'south',
  up: 'up',
  down: 'down',
};

const BLEND_MODES: { [blend in Material['blend']]?: string } = {
  add: 'blend_add',
  multiply: 'blend_mul',
};

/** Not as a `Color`, which Forward+ would make linear. */
const shown = (channels: readonly number[]) => channels.map((channel) => channel / 255);
const tint = (channels: readonly number[]) => numbers('Vector4', shown(channels));

/** Makes each material and shader when it is first asked for. */
export class Materials {
  readonly #files = new Map<string, External>();

  constructor(private readonly folder: LevelFolder) {}

  surface(material: Material, lighting: Lighting, sky: Sky = {}): External {
    const key = JSON.stringify([material.id, lighting, material.blend === 'sky' && sky]);
    return kept(this.#files, key, () => {
      const resource =
        material.blend === 'sky' ? this.#window(material, sky) : this.#lit(material, lighting);
      const name = material.name.split('/').at(-1)!;
      return this.folder.resource(`materials/${fileName(name)}`, resource);
    });
  }

  environment({ faces, color: plain = NIGHT_SKY }: Sky = {}): Resource {
    const sky = faces && new Resource('Sky', { sky_material: this.#sky('sky', faces) });
    return new Resource('Environment', {
      background_mode: sky ? 2 : 1,
      background_color: color(plain),
      sky,
      // For what a user adds. The level's own surfaces take no light.
      ambient_light_source: 2,
      ambient_light_color: color('#999999'),
      reflected_light_source: 1,
    });
  }

  #window(material: Material, { faces, color = NIGHT_SKY }: Sky): Resource {
    if (faces) return this.#sky('sky_window', faces);
    const { id, name, properties } = material;
    return this.#lit({ id, name, properties, blend: 'sky', lighting: 'none', color }, {});
  }

  #sky(shader: string, faces: NonNullable<Sky['faces']>): Resource {
    const images = SKY_SIDES.map((side) => [SKY_UNIFORMS[side], this.folder.texture(faces[side])]);
    return shaded(this.#source(`${shader}.gdshader`), Object.fromEntries(images));
  }

  #lit(material: Material, { lightmap, light }: Lighting): Resource {
    const { blend, image, glowImage, glowColor, lighting } = material;
    const texture = (key?: BlobKey) => (key === undefined ? undefined : this.folder.texture(key));
    const takesLight = lighting !== 'none' && !lightmap;
    const shader = this.#variant(material, {
      LIGHTMAP: lightmap,
      VERTEX_LIGHT: takesLight,
      GLOW: glowImage,
      PLAIN: !image && blend === 'opaque',
      CLAMP: material.clamp,
      MASK: blend === 'mask',
      BLEND: blend === 'blend',
      OVERLAY: material.decal || !['opaque', 'sky'].includes(blend),
    });
    const channels = (value = '#000000') => vector(shown(parseColor(value).slice(0, 3)));
    const uniforms = {
      image: texture(image),
      tint: image && !material.color ? undefined : tint(baseColorOf(material)),
      lightmap,
      glow: texture(glowImage),
      glow_tint: glowImage && glowColor && tint(parseColor(glowColor)),
      ...(takesLight &&
        light && {
          ambient: channels(light.ambient),
          directed: channels(light.directed),
          direction: light.direction && directionOf(light.direction),
        }),
    };
    const { name, properties } = material;
    return shaded(shader, uniforms, { resource_name: name, 'metadata/properties': properties });
  }

  /** The shader that is `surface.gdshaderinc` with some of its parts switched on. */
  #variant({ blend, doubleSided }: Material, parts: Record<string, unknown>): External {
    const modes = [BLEND_MODES[blend], doubleSided && 'cull_disabled'].filter(Boolean);
    const names = Object.keys(parts).filter((name) => parts[name]);
    const path = `shaders/${[...names, ...modes].join('-').toLowerCase() || 'unlit'}.gdshader`;
    const lines = [
      'shader_type spatial;',
      `render_mode ${['unshaded', ...modes].join(', ')};\n`,
      ...names.map((name) => `#define ${name}`),
      '#include "surface.gdshaderinc"\n',
    ];
    return this.#shader(path, lines.join('\n'));
  }

  #source(name: string): External {
    return this.#shader(`shaders/${name}`, SCRIPTS[`spatial/shaders/${name}`]!);
  }

  #shader(path: string, text: string): External {
    return kept(this.#files, path, () => {
      for (const [, name] of text.matchAll(/#include "(.+?)"/g)) this.#source(name!);
      return this.folder.file('Shader', path, text);
    });
  }
}

function shaded(shader: External, uniforms: Fields, more?: Fields): Resource {
  const entries = Object.entries(uniforms).map(([name, set]) => [`shader_parameter/${name}`, set]);
  return new Resource('ShaderMaterial', { shader, ...Object.fromEntries(entries), ...more });
}
