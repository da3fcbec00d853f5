import { mix } from '@levelport/core';
import { added, applyLight, blended } from './blending.js';
import { Mapping } from './mapping.js';
import type { Runs } from './runs.js';
import { type Run, sampleRun } from './sampling.js';
import type { Part } from './scene.js';
import type { Surface } from './surface.js';
import { Gradient, type Triangle } from './triangle.js';
import { biased, type Frame, isUnhidden } from './visibility.js';

const OPAQUE = 0xff << 24;
const WHITE = -1;

/** Colours one triangle at a time. Each step is a small loop over a run of pixels. */
export class Shader {
  private readonly imageMapping = new Mapping();
  private readonly lightMapping = new Mapping();
  private readonly vertexColor = Array.from({ length: 4 }, () => new Gradient());
  private readonly run: Run = { y: 0, left: 0, right: 0 };
  /** Rows of the picture's width, for the run's colour, its light and its glow. */
  private readonly row: Int32Array;
  private readonly light: Int32Array;
  private readonly glow: Int32Array;
  private readonly width: number;
  /** The triangle's colour where it has no image. */
  private plain = WHITE;

  constructor(
    private readonly frame: Frame,
    private readonly colors: Int32Array,
    private readonly runs: Runs,
  ) {
    this.width = frame.view.width;
    this.row = new Int32Array(this.width);
    this.light = new Int32Array(this.width);
    this.glow = new Int32Array(this.width);
  }

  /** @param first Where the triangle's corners start in its part's indices. */
  prepare(triangle: Triangle, first: number, surface: Surface): void {
    const { part, image, lightmap, colors, blend } = surface;
    this.imageMapping.set(triangle, part.uvs);
    if (lightmap) this.lightMapping.set(triangle, part.lightmapUvs);
    for (let channel = 0; colors && channel < 4; channel++) {
      triangle.spreadAttribute(this.vertexColor[channel]!, colors, 4, channel);
    }
    this.plain = image || blend !== 'opaque' ? WHITE : mix(OPAQUE, WHITE, reliefOf(part, first));
  }

  /** Fills the pixels that the frame gives to the prepared triangle. */
  drawOccluder(id: number, surface: Surface): void {
    const { run, runs, colors } = this;
    for (let entry = runs.heads[id]!; entry !== 0; ) {
      entry = runs.read(entry, run);
      this.shade(surface, colors, Math.imul(run.y, this.width), 0xff << 24);
    }
  }

  /** Lays the prepared triangle over whatever it is in front of. */
  drawOverlay(triangle: Triangle, surface: Surface): void {
    const { run } = this;
    for (run.y = triangle.top; run.y < triangle.bottom; run.y++) {
      if (!triangle.scan(run.y)) continue;
      for (let x = triangle.left; x < triangle.right; x++) {
        run.left = x;
        while (x < triangle.right && this.shows(triangle, x)) x++;
        run.right = x;
        if (run.left === x) continue;
        this.shade(surface, this.row, 0, 0);
        this.blendRun(triangle, surface);
      }
    }
  }

  private shows(triangle: Triangle, x: number): boolean {
    return isUnhidden(this.frame, triangle.nearness.at(x, this.run.y), x, this.run.y);
  }

  private blendRun(triangle: Triangle, { blend }: Surface): void {
    const { run, row, colors } = this;
    const isSolid = blend === 'mask' || blend === 'opaque';
    for (let x = run.left, at = run.y * this.width + x; x < run.right; x++, at++) {
      // The top bit of a colour, its sign, is set from half alpha up.
      if (blend === 'mask' && row[x]! >= 0) continue;
      colors[at] = blended(blend, colors[at]!, row[x]!);
      if (isSolid) this.frame.nearness[at] = biased(triangle.nearness.at(x, run.y));
    }
  }

  /** Writes the run into `to`, whose row begins at `start`, with the bits of `alpha` set. */
  private shade(surface: Surface, to: Int32Array, start: number, alpha: number): void {
    const { run, row, light, glow } = this;
    if (surface.image) sampleRun(row, run, surface.image, this.imageMapping, surface.clamp);
    else row.fill(this.plain, run.left, run.right);
    if (surface.lightmap) sampleRun(light, run, surface.lightmap, this.lightMapping, true);
    else light.fill(WHITE, run.left, run.right);
    if (surface.colors) this.takeVertexColors(surface.vertexChannels);
    applyLight(row, light, run, surface.lightTable, to, start, alpha);
    if (!surface.glow) return;
    sampleRun(glow, run, surface.glow.texture, this.imageMapping, surface.clamp);
    light.fill(WHITE, run.left, run.right);
    applyLight(glow, light, run, surface.glow.lightTable, glow, 0, OPAQUE);
    for (let x = run.left; x < run.right; x++) to[start + x] = added(to[start + x]!, glow[x]!);
  }

  /** @param channels The bits of the light that the vertices give. */
  private takeVertexColors(channels: number): void {
    const { light, vertexColor } = this;
    const { y, left, right } = this.run;
    for (let x = left; x < right; x++) {
      const w = 1 / this.imageMapping.overW.at(x, y);
      let color = 0;
      for (let channel = 0; channel < 4; channel++) {
        color |=
          Math.max(0, Math.min(255, vertexColor[channel]!.at(x, y) * w + 0.5)) << (8 * channel);
      }
      light[x] = (color & channels) | (light[x]! & ~channels);
    }
  }
}

/** Out of 256. Without images, evenly lit walls would merge, so each is shaded by how it faces. */
function reliefOf({ positions, indices }: Part, first: number): number {
  const a = indices[first]! * 3;
  const side = (corner: number, axis: number) =>
    positions[indices[first + corner]! * 3 + axis]! - positions[a + axis]!;
  const x = side(1, 1) * side(2, 2) - side(1, 2) * side(2, 1);
  const y = side(1, 2) * side(2, 0) - side(1, 0) * side(2, 2);
  const z = side(1, 0) * side(2, 1) - side(1, 1) * side(2, 0);
  const length = Math.sqrt(x * x + y * y + z * z) || 1;
  return Math.min(256, 195 + (61 * z + 26 * Math.abs(x) - 15 * Math.abs(y)) / length) | 0;
}
