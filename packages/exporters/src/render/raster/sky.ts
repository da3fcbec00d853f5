import { type Blobs, packRgba, parseColor, type Sky, type SkySide } from '@levelport/core';
import { loadTexture, sample } from './texture.js';
import type { Eye, View } from './view.js';

const { abs, log2 } = Math;
const SIDES: SkySide[] = ['positiveX', 'negativeX', 'positiveY', 'negativeY', 'up', 'down'];
const NIGHT = '#1c2433';

/** Which face of the sky a pixel shows, and where. */
class SkyRay {
  side = 0;
  u = 0.5;
  v = 0.5;

  constructor(
    private readonly view: View,
    private readonly eye: Eye,
  ) {}

  through(pixel: number): void {
    const { width, height } = this.view;
    const { forward, right, up, focalLength } = this.eye;
    const across = ((pixel % width) + 0.5 - width / 2) / focalLength;
    const above = (height / 2 - ((pixel / width) | 0) - 0.5) / focalLength;
    const x = forward[0] + right[0] * across + up[0] * above;
    const y = forward[1] + right[1] * across + up[1] * above;
    const z = forward[2] + right[2] * across + up[2] * above;
    if (abs(x) >= abs(y) && abs(x) >= abs(z)) this.meet(x > 0 ? 0 : 1, -y / x, z / abs(x));
    else if (abs(y) >= abs(z)) this.meet(y > 0 ? 2 : 3, x / y, z / abs(y));
    else this.meet(z > 0 ? 4 : 5, -y / abs(z), -x / z);
  }

  private meet(side: number, rightward: number, upward: number): void {
    this.side = side;
    this.u = (1 + rightward) / 2;
    this.v = (1 - upward) / 2;
  }
}

/** Fills the pixels that are still empty. Only the faces that show are decoded. */
export async function drawSky(
  colors: Int32Array,
  view: View,
  eye: Eye,
  { faces, color = NIGHT }: Sky,
  blobs: Blobs,
): Promise<void> {
  if (!faces) {
    const [red, green, blue] = parseColor(color);
    const plain = packRgba(red, green, blue);
    for (let at = 0; at < colors.length; at++) if (colors[at] === 0) colors[at] = plain;
    return;
  }
  const ray = new SkyRay(view, eye);
  const shown = SIDES.map(() => false);
  for (let at = 0; at < colors.length; at++) {
    if (colors[at] !== 0) continue;
    ray.through(at);
    shown[ray.side] = true;
  }
  const across = 2 * eye.focalLength;
  const textures = await Promise.all(
    SIDES.map((side, index) => (shown[index] ? loadTexture(blobs, faces[side], across) : [])),
  );
  const details = textures.map(([largest]) => (largest ? log2(largest.width / across) : 0));
  for (let at = 0; at < colors.length; at++) {
    if (colors[at] !== 0) continue;
    ray.through(at);
    colors[at] = sample(textures[ray.side]!, ray.u, ray.v, details[ray.side]!, true) | (0xff << 24);
  }
}
