import type { Size } from '@levelport/core';
import { Gradient, type Triangle } from './triangle.js';

/** How an image lies on the current triangle. `u` and `v` are over W, as `overW` is. */
export class Mapping {
  readonly u = new Gradient();
  readonly v = new Gradient();
  readonly overW = new Gradient();
  /** Without perspective, as from above, the image is at one scale all over the triangle. */
  isFlat = false;

  set(triangle: Triangle, uvs: Float32Array | undefined): void {
    triangle.spread(this.overW, 1, 1, 1);
    const { perX, perY, base } = this.overW;
    this.isFlat = Math.abs(perX) + Math.abs(perY) < 1e-9 * base;
    if (uvs) {
      triangle.spreadAttribute(this.u, uvs, 2, 0);
      triangle.spreadAttribute(this.v, uvs, 2, 1);
    } else {
      triangle.spread(this.u, 0, 0, 0);
      triangle.spread(this.v, 0, 0, 0);
    }
  }

  /** Without perspective, the one mip that suits an image of this size. It may be past the last. */
  flatLevel({ width, height }: Size): number {
    const { u, v, overW } = this;
    const across = (u.perX * width) ** 2 + (v.perX * height) ** 2;
    const down = (u.perY * width) ** 2 + (v.perY * height) ** 2;
    const squared = Math.min(2 ** 30, Math.max(across, down) / overW.base ** 2);
    return (32 - Math.clz32(squared)) >> 1;
  }

  /** How many times an image of this size is halved before a texel fills pixel (x, y). */
  detailAt(x: number, y: number, { width, height }: Size): number {
    const { u, v, overW } = this;
    const w = 1 / overW.at(x, y);
    const uHere = u.at(x, y) * w;
    const vHere = v.at(x, y) * w;
    const uPerX = (u.perX - uHere * overW.perX) * width;
    const vPerX = (v.perX - vHere * overW.perX) * height;
    const uPerY = (u.perY - uHere * overW.perY) * width;
    const vPerY = (v.perY - vHere * overW.perY) * height;
    const squared = Math.max(uPerX * uPerX + vPerX * vPerX, uPerY * uPerY + vPerY * vPerY) * w * w;
    return squared > 1e-12 ? Math.log2(squared) / 2 : -20;
  }
}
