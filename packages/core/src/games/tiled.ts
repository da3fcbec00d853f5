import type { Json } from '../level/properties.js';

/**
 * The properties of anything that came from a Tiled map are its author's own, under their own names.
 * A class is a record and a list an array. A colour stays Tiled's `#aarrggbb`, a file its path, and
 * an object reference the object's number; `propertyTypes` says which is which.
 */
export type TiledProperties = { [name: string]: Json };
