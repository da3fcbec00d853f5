import type { Rect, Size, Vec2 } from '@levelport/core';

const { round } = Math;

/** Maps one coordinate space onto a picture's pixels. */
export class Projection {
  /** @param origin Where the space's (0, 0) lies, in its own units, from the picture's top left. */
  constructor(
    readonly scale: number,
    private readonly origin: Readonly<Vec2>,
  ) {}

  /** The projection of a space whose (0, 0) lies at (x, y) of this one. */
  shifted(x: number, y: number): Projection {
    return new Projection(this.scale, [this.origin[0] + x, this.origin[1] + y]);
  }

  /** The projection onto a picture of `rect` alone, with `factor` pixels for each of this one's. */
  magnified(rect: Rect, factor: number): Projection {
    const { scale, origin } = this;
    return new Projection(scale * factor, [origin[0] - rect.x / scale, origin[1] - rect.y / scale]);
  }

  point([x, y]: Readonly<Vec2>): Vec2 {
    return [(x + this.origin[0]) * this.scale, (y + this.origin[1]) * this.scale];
  }

  /** Each edge is rounded by itself, so that rectangles that touch still touch. */
  rect({ x, y, width, height }: Rect): Rect {
    const { scale, origin } = this;
    const left = round((x + origin[0]) * scale);
    const top = round((y + origin[1]) * scale);
    const right = round((x + origin[0] + width) * scale);
    const bottom = round((y + origin[1] + height) * scale);
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** From the picture's pixels back into the space. */
  source({ x, y, width, height }: Rect): Rect {
    const { scale, origin } = this;
    return {
      x: x / scale - origin[0],
      y: y / scale - origin[1],
      width: width / scale,
      height: height / scale,
    };
  }
}

/** A picture's size, and how a scene falls on it. */
export interface Viewport extends Size {
  projection: Projection;
}

export function viewportOf(region: Rect, scale: number): Viewport {
  return {
    width: Math.max(1, round(region.width * scale)),
    height: Math.max(1, round(region.height * scale)),
    projection: new Projection(scale, [-region.x, -region.y]),
  };
}
