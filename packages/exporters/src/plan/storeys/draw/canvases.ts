import type { Blobs } from '@levelport/core';

const BYTES_PER_PIXEL = 4 * 4 + 4;

/**
 * The arrays with a number for each pixel that drawing works in. They start out dirty,
 * as they go from plan to plan: each 64 MB of new ones costs a full collection of garbage.
 */
export function borrowCanvases({ cache }: Blobs, pixels: number) {
  const buffer = cache.borrow(pixels * BYTES_PER_PIXEL);
  return {
    nearness: new Float32Array(buffer, 0, pixels),
    heights: new Float32Array(buffer, 4 * pixels, pixels),
    ids: new Int32Array(buffer, 8 * pixels, pixels),
    colors: new Int32Array(buffer, 12 * pixels, pixels),
    washes: new Uint8Array(buffer, 16 * pixels, pixels),
    coverage: new Uint8Array(buffer, 17 * pixels, pixels),
    strengths: new Uint8Array(buffer, 18 * pixels, pixels),
    changes: new Uint8Array(buffer, 19 * pixels, pixels),
    giveBack: () => cache.giveBack(buffer),
  };
}

export type Canvases = ReturnType<typeof borrowCanvases>;
