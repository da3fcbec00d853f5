import { formatColor, type Material } from '@levelport/core';
import type { Flag } from '../bsp/flags.js';
import type { ShaderEntry } from '../bsp/records.js';

type Look = Pick<Material, 'color'> & Partial<Pick<Material, 'blend' | 'lighting' | 'doubleSided'>>;

const BY_FLAG: readonly [Flag, Look][] = [
  ['lava', { color: '#e8601c', lighting: 'none' }],
  ['slime', { color: '#5c9c2cd0', blend: 'blend', lighting: 'none', doubleSided: true }],
  ['water', { color: '#3a70a8a0', blend: 'blend', lighting: 'none', doubleSided: true }],
  ['fog', { color: '#a0a4b020', blend: 'blend', lighting: 'none' }],
  ['translucent', { color: '#b8c4cc50', blend: 'blend', doubleSided: true }],
];

/** Rain, beams of light and the like come in many sheets, which together must not hide the map. */
const EFFECT: Look = { color: '#b8c4cc08', blend: 'blend', doubleSided: true };

/** Texture names tell a lawn from a wall often enough. The words and colours are model-labelled. */
const BY_WORD: readonly [RegExp, readonly [number, number, number]][] = [
  [/light(?!er)|lamp|lite/, [240, 232, 200]],
  [/grass|moss|leaf|green/, [112, 144, 88]],
  [/blue/, [104, 128, 184]],
  [/(?<![a-z])red|red(?![a-z])/, [184, 104, 92]],
  [/wood|plank|crate|dirt|mud/, [156, 124, 92]],
  [/rust|brick/, [164, 120, 100]],
  [/sand/, [192, 172, 128]],
  [/metal|mtl|steel|iron|pipe/, [140, 148, 160]],
];

const STONE = [164, 158, 148] as const;

/** How a surface looks without its image. The shade varies by name, so that edges stay visible. */
export function standIn({ name, flags }: ShaderEntry): Look {
  const [kind, look] = BY_FLAG.find(([flag]) => flags.has(flag)) ?? [];
  if (kind === 'translucent' && !flags.has('solid') && !flags.has('playerclip')) return EFFECT;
  if (look) return look;
  const ownName = name.toLowerCase().split('/').at(-1)!;
  const [red, green, blue] = BY_WORD.find(([pattern]) => pattern.test(ownName))?.[1] ?? STONE;
  let hash = 0;
  for (const character of ownName) hash = (hash * 31 + character.charCodeAt(0)) % 9973;
  const shade = 0.75 + (hash % 16) / 48;
  return { color: formatColor(red * shade, green * shade, blue * shade) };
}
