// Every option of a format or thumbnail, once: for the library's checks, and the command's flags
// and help. It imports no exporter, so that `--help` stays quick.
import type { OptionRule, Rect, Size } from '@levelport/core';
import type { Camera } from './render/eye/index.js';

export type Lighting = 'baked' | 'lightmap' | 'none';

/** How a map is drawn. */
export interface LookOptions {
  /** Annotations to add: `true` for all, or their names. */
  overlay?: boolean | readonly string[];
  /** Another look that the level offers, such as `night`. */
  variant?: string;
  /** The part to draw, in the pixels of the whole picture at scale 1. */
  region?: Rect;
}

/** Each exporter reads the options that apply to it. */
export interface ExportOptions extends LookOptions {
  /** Pictures: output pixels for each of the level's. */
  scale?: number;
  /** Tiled: one map for each group of areas, in place of one for each area. */
  merge?: boolean;
  /** glTF: how the level's light is kept. The default is `baked`. */
  lighting?: Lighting;
  /** glTF: add the colliders. */
  colliders?: boolean;
  /** HTML and Godot: where the gallery is, and the pages of the source's other levels, as relative paths. */
  pages?: { gallery?: string; levels?: Readonly<Record<string, string>> };
}

export interface ThumbnailOptions extends LookOptions {
  /** The longer side, or an exact size that the picture is padded to. The default is 512. */
  size?: number | Size;
  /** The default is `map`, or `eye` when there is a `camera`. */
  view?: 'map' | 'eye' | 'cover';
  camera?: Camera;
  /** The default is `png`. */
  format?: 'png' | 'jpeg' | 'webp';
}

/** @internal */
export interface Option extends OptionRule {
  help: string;
  /** How the command line gives its value, as `<factor>`, and how that is read. A switch has none. */
  text?: [placeholder: string, read: (text: string) => unknown];
}

/** Pixels along a side. */
const LARGEST_THUMBNAIL = 8192;

/** @internal PowerShell turns the commas of an unquoted list into spaces. */
export const wordsOf = (list: string) => list.split(/[\s,]+/).filter(Boolean);

const isSide = (side: number) => Number.isInteger(side) && side > 0 && side <= LARGEST_THUMBNAIL;

const aSwitch = (help: string): Option => ({
  help,
  wanted: 'true or false',
  accepts: (value) => typeof value === 'boolean',
});

const oneOf = (placeholder: string, words: string[], help: string): Option => ({
  help: `${help}: ${words[0]} (default), ${words.slice(1).join(' or ')}`,
  wanted: `one of ${words.join(', ')}`,
  accepts: (value) => words.includes(value),
  text: [placeholder, (text) => text.toLowerCase().replace(/^jpg$/, 'jpeg')],
});

function readRegion(text: string) {
  const [x, y, width, height, ...extra] = wordsOf(text).map(Number);
  return extra.length === 0 && { x, y, width, height };
}

function readCamera(text: string) {
  const [x, y, z, yawDegrees = 0, pitchDegrees = 0, ...extra] = wordsOf(text).map(Number);
  return extra.length === 0 && { position: [x, y, z], yawDegrees, pitchDegrees };
}

function readSize(text: string) {
  const [width, height, ...extra] = text.split(/x/i).map(Number);
  return extra.length === 0 && (height === undefined ? width : { width, height });
}

const LOOK_OPTIONS: Record<keyof LookOptions, Option> = {
  overlay: {
    help: "add collision, markers, ranges, links, labels, legend and the game's own overlays, or those named",
    wanted: 'true, false or a list of names',
    accepts: (overlay) => typeof overlay === 'boolean' || Array.isArray(overlay),
    text: ['[names]', (text) => text === '' || wordsOf(text)],
  },
  variant: {
    help: 'another look that the level offers, such as night',
    wanted: 'a name',
    accepts: (variant) => typeof variant === 'string',
    text: ['<name>', String],
  },
  region: {
    help: 'a part of the map, in pixels of its full-size picture',
    wanted: 'x, y, and a width and height above 0',
    accepts: ({ x, y, width, height }: Rect) =>
      [x, y, width, height].every(Number.isFinite) && width > 0 && height > 0,
    text: ['<x,y,w,h>', readRegion],
  },
};

/** @internal */
export const EXPORT_OPTIONS: Record<Exclude<keyof ExportOptions, 'pages'>, Option> = {
  merge: aSwitch('one map for each group of screens'),
  lighting: oneOf('<kind>', ['baked', 'lightmap', 'none'], 'how light is kept'),
  colliders: aSwitch('add the colliders'),
  ...LOOK_OPTIONS,
  scale: {
    help: 'the size of pictures; 1 is full size',
    wanted: 'a number above 0',
    accepts: (scale: number) => Number.isFinite(scale) && scale > 0,
    text: ['<factor>', Number],
  },
};

/** @internal */
export const THUMBNAIL_OPTIONS: Record<keyof ThumbnailOptions, Option> = {
  size: {
    help: 'the longer side (default: 512), or an exact WxH',
    wanted: `a whole number from 1 to ${LARGEST_THUMBNAIL}, or a width and height of such`,
    accepts: (size: number | Size) =>
      (typeof size === 'object' ? [size.width, size.height] : [size]).every(isSide),
    text: ['<size>', readSize],
  },
  view: oneOf('<view>', ['map', 'eye', 'cover'], 'what to show'),
  camera: {
    help: "an eye view from here, in the game's coordinates",
    wanted: 'a position of three numbers, a yaw and a pitch in degrees',
    accepts: ({ position, yawDegrees, pitchDegrees }: Camera) =>
      position?.length === 3 && [...position, yawDegrees, pitchDegrees].every(Number.isFinite),
    text: ['<x,y,z,yaw,pitch>', readCamera],
  },
  format: oneOf('<format>', ['png', 'jpeg', 'webp'], 'the kind of image'),
  ...LOOK_OPTIONS,
};
