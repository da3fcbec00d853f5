import type { Properties } from './properties.js';
import type { Size, Vec2 } from './units.js';

/** In pixels from its owner's position, which is the top left of a box. */
export type Shape = BoxShape | PointsShape | TextShape;

export interface BoxShape extends Size {
  kind: 'rectangle' | 'ellipse' | 'capsule';
}

export interface PointsShape {
  kind: 'polygon' | 'polyline';
  points: Vec2[];
}

export interface TextShape extends Size {
  kind: 'text';
  text: string;
  /** Font, colour and alignment, in the source's terms. */
  style?: Properties;
}
