/** Apart from the exporters, so that the command's help can name them without loading any. */
export const FORMAT_NAMES = [
  'json',
  'tiled',
  'tmj',
  'png',
  'gltf',
  'html',
  'monkey-shines-port',
] as const;

export type FormatName = (typeof FORMAT_NAMES)[number];

/** These have a game's own names and numbers, so they are written from the level before any remap. */
export const UNMAPPED_FORMATS: readonly string[] = ['monkey-shines-port'] satisfies FormatName[];
