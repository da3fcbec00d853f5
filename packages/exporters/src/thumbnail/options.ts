import type { Size } from '@levelport/core';
import type { LookOptions } from '../exporter.js';
import type { Camera } from '../render/eye/index.js';

export interface ThumbnailOptions extends LookOptions {
  /** The longer side, or an exact size that the picture is padded to. The default is 512. */
  size?: number | Size;
  /** The default is `map`, or `eye` when there is a `camera`. */
  view?: 'map' | 'eye' | 'cover';
  camera?: Camera;
  /** The default is `png`. */
  format?: 'png' | 'jpeg' | 'webp';
}

/** @internal Pixels along a side. */
export const LARGEST_THUMBNAIL = 8192;
