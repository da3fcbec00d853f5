import { crc32 } from 'node:zlib';
import { type Color, formatColor, parseColor } from '@levelport/core';

/**
 * What a texture is likely to show, by the abbreviations in its name. The first match counts. The
 * words and colours are model-labelled, and only keep a level without its art readable.
 */
const COLOR_BY_WORD: readonly [RegExp, Color][] = [
  [/lava|fire|ember/, '#d9733f'],
  [/water|^bl(in|out)|pool/, '#5f9bc4'],
  [/grass|gras|moss|hedge|plant|leaf|ivy|vine|lawn/, '#8aa868'],
  [/carp|rug|curt|cloth|banner|tapes|velv/, '#b0645e'],
  [/glass|hothou|^win(?!lay)|window/, '#9fbccb'],
  [/wood|wd|plank|plnk|parkay|parq|grain|beam|panel|board|door/, '#b88f62'],
  [/roof|shing/, '#a8796a'],
  [/rust|bronz|brass|copper|gold/, '#b3875f'],
  [/iron|metal|steel|grat|gir|pipe|mech/, '#939da6'],
  [/blu/, '#9aa7b8'],
  [/bri[ck]|brk/, '#bd8f77'],
  [/sand|dirt|mud|earth|cave|cav|debri|mine/, '#b5a07e'],
  [/marb|mar\d|tile|floor|column|snow|ice/, '#d8d2c4'],
  [/pap|stuc|plast|ceil|mold/, '#d6c6a5'],
  [/cob|ston|stn|rock|block|cement|asfalt|gr[ae]?y/, '#adaba3'],
];
const PLAIN = '#bfb6a6';

/** Each name gets a shade of its own, so that two kinds of stone side by side can be told apart. */
export function standInColor(name: string): Color {
  const [file = '', family = ''] = name.toLowerCase().split('/').reverse();
  const match = (text: string) => COLOR_BY_WORD.find(([word]) => word.test(text))?.[1];
  const [red, green, blue] = parseColor(match(file) ?? match(family) ?? PLAIN);
  const hash = crc32(`${family}/${file}`);
  const brightness = 0.88 + (0.2 * (hash & 255)) / 255;
  const warmth = ((hash >>> 8) & 15) - 8;
  return formatColor(red * brightness + warmth, green * brightness, blue * brightness - warmth);
}
