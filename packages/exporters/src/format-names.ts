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
