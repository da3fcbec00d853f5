import type { Material } from '@levelport/core';
import { Mapping } from './mapping.js';
import { isOccluder, type Part } from './scene.js';
import type { Surface } from './surface.js';
import { mix, sample, sampleMip } from './texture.js';
import { Gradient, type Triangle } from './triangle.js';
import { biased, type Frame } from './visibility.js';

const { abs, log2, max, min, sqrt } = Math;
const OPAQUE = 0xff << 24;

/** The mip level changes slowly along a row, so it is worked out once for this many pixels. */
const DETAIL_RUN = 4;

/** Colours the pixels of one triangle at a time. */
export class Shader {
  private readonly mapping = new Mapping();
  /** Lightmap coordinates, or the three channels of vertex light. */
  private readonly light = [new Gradient(), new Gradient(), new Gradient()] as const;
  private readonly alpha = new Gradient();
  /** What red, green and blue are multiplied by, with the divisions by 255 folded in. */
  private readonly tint = new Float64Array(3);

  /** @param ambient From 0 to 1: the light that the darkest shadow is raised to. */
  constructor(
    private readonly frame: Frame,
    private readonly colors: Int32Array,
    private readonly ambient: number,
  ) {}

  draw(triangle: Triangle, id: number, first: number, part: Part, surface: Surface): void {
    const { light } = this;
    this.mapping.set(triangle, part.uvs);
    for (let channel = 0; channel < 3; channel++) {
      const into = light[channel]!;
      if (surface.colors) triangle.spreadAttribute(into, surface.colors, 4, channel);
      else if (surface.lightmap && channel < 2) {
        triangle.spreadAttribute(into, part.lightmapUvs!, 2, channel);
      }
    }
    if (surface.alphas) triangle.spreadAttribute(this.alpha, surface.alphas, 4, 3);
    const relief = surface.image || part.material.blend !== 'opaque' ? 1 : reliefOf(part, first);
    for (let channel = 0; channel < 3; channel++) {
      this.tint[channel] = (surface.tint[channel]! * relief) / (255 * 255);
    }
    const owner = isOccluder(part) ? id : 0;
    for (let y = triangle.top; y < triangle.bottom; y++) {
      if (triangle.scan(y)) this.drawRow(triangle, y, owner, part.material, surface);
    }
  }

  /** @param owner The triangle's id if it is an occluder. Anything else is tested for depth. */
  private drawRow(
    triangle: Triangle,
    y: number,
    owner: number,
    material: Material,
    surface: Surface,
  ): void {
    const { mapping, light, colors, tint, ambient } = this;
    const { ids, nearness, view } = this.frame;
    const { image, glow, glowTint, lightmap } = surface;
    const { blend } = material;
    const clamp = material.clamp === true;
    const sized = (image ?? glow)?.[0];
    const glowFiner = sized && glow ? log2(glow[0]!.width / sized.width) : 0;
    const opacity = surface.tint[3] / 255;
    const least = ambient * 255;
    let detail = 0;
    let detailUntil = 0;
    for (let x = triangle.left, at = y * view.width + x; x < triangle.right; x++, at++) {
      let near = 0;
      if (owner !== 0) {
        if (ids[at] !== owner) continue;
      } else {
        near = triangle.nearness.at(x, y);
        if (biased(near) < nearness[at]! || (view.cut && near > view.cut[at]!)) continue;
      }
      const w = 1 / mapping.overW.at(x, y);
      const u = mapping.u.at(x, y) * w;
      const v = mapping.v.at(x, y) * w;
      if (sized && x >= detailUntil) {
        detail = mapping.detailAt(x, y, sized);
        detailUntil = x + DETAIL_RUN;
      }
      const texel = image ? sample(image, u, v, detail, clamp) : -1;
      const fade = surface.alphas ? max(0, min(1, (this.alpha.at(x, y) * w) / 254)) : 1;
      const alpha = ((texel >>> 24) * opacity * fade) | 0;
      if (blend === 'mask' && alpha < 128) continue;

      let red = 255;
      let green = 255;
      let blue = 255;
      if (lightmap) {
        const lit = sampleMip(lightmap, light[0].at(x, y) * w, light[1].at(x, y) * w, true);
        red = lit & 255;
        green = (lit >> 8) & 255;
        blue = (lit >> 16) & 255;
      } else if (surface.colors) {
        red = max(0, light[0].at(x, y) * w);
        green = max(0, light[1].at(x, y) * w);
        blue = max(0, light[2].at(x, y) * w);
      }
      red = (least + red * (1 - ambient)) * tint[0]! * (texel & 255);
      green = (least + green * (1 - ambient)) * tint[1]! * ((texel >> 8) & 255);
      blue = (least + blue * (1 - ambient)) * tint[2]! * ((texel >> 16) & 255);
      if (glow) {
        const added = sample(glow, u, v, detail + glowFiner, clamp);
        red += ((added & 255) * glowTint[0]) / 255;
        green += (((added >> 8) & 255) * glowTint[1]) / 255;
        blue += (((added >> 16) & 255) * glowTint[2]) / 255;
      }
      const color = pack(red, green, blue);
      if (owner !== 0) colors[at] = color;
      else if (blend === 'mask' || blend === 'opaque') {
        colors[at] = color;
        nearness[at] = biased(near);
      } else colors[at] = combine(blend, colors[at]!, color, alpha);
    }
  }
}

function pack(red: number, green: number, blue: number): number {
  return (
    min(255, (red + 0.5) | 0) |
    (min(255, (green + 0.5) | 0) << 8) |
    (min(255, (blue + 0.5) | 0) << 16) |
    OPAQUE
  );
}

/** What is added or multiplied has no body of its own, and leaves an empty pixel empty. */
function combine(blend: Material['blend'], under: number, over: number, alpha: number): number {
  if (blend === 'blend') return mix(under, over, alpha + (alpha >> 7));
  let result = under & OPAQUE;
  for (let shift = 0; shift < 24; shift += 8) {
    const a = (under >> shift) & 255;
    const b = (over >> shift) & 255;
    result |= (blend === 'add' ? min(255, a + b) : (a * b + 127) / 255) << shift;
  }
  return result;
}

/** Without images, evenly lit walls would merge, so each is shaded by the way it faces. */
function reliefOf({ positions, indices }: Part, first: number): number {
  const a = indices[first]! * 3;
  const side = (corner: number, axis: number) =>
    positions[indices[first + corner]! * 3 + axis]! - positions[a + axis]!;
  const x = side(1, 1) * side(2, 2) - side(1, 2) * side(2, 1);
  const y = side(1, 2) * side(2, 0) - side(1, 0) * side(2, 2);
  const z = side(1, 0) * side(2, 1) - side(1, 1) * side(2, 0);
  const length = sqrt(x * x + y * y + z * z) || 1;
  return 0.76 + (0.24 * z + 0.1 * abs(x) - 0.06 * abs(y)) / length;
}
