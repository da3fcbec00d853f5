export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

/**
 * Three rows of four: `result[i] = row[0] * x + row[1] * y + row[2] * z + row[3]`.
 * @minItems 12
 * @maxItems 12
 */
export type Affine = number[];

/** @asType integer */
export type Integer = number;

/**
 * @asType integer
 * @minimum 0
 */
export type Count = number;

/**
 * `#rrggbb`, or `#rrggbbaa` with the alpha last.
 * @pattern ^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$
 */
export type Color = string;

/** The key of a blob, which is also its path beside `level.json`. */
export type BlobKey = string;

export interface Size {
  /** @minimum 0 */
  width: number;
  /** @minimum 0 */
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}
