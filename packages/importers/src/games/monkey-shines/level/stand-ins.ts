import {
  type Color,
  createPixels,
  type Pixels,
  packRgba,
  parseColor,
  wordsOf,
} from '@levelport/core';
import { type SheetName, SPRITE_SIZE, TILE_SIZE } from '@levelport/core/formats/monkey-shines';

/** The colour at the centre of a pixel, or nothing. */
type Shader = (x: number, y: number) => Color | false | undefined;

/** Three by five pixels, an octal digit for each row: at this size a smoothed font is a blur. */
const GLYPHS: Record<string, string> = Object.fromEntries(
  `0:75557 1:26227 2:71747 3:71717 4:55711 5:74717 6:74757 7:71122 8:75757 9:75717
   A:25755 B:65656 C:34443 D:65556 E:74647 F:74644 S:34216 W:55575 x:05250 +:02720`
    .split(/\s+/)
    .map((glyph) => glyph.split(':')),
);

/** Later shaders lie above earlier ones. */
function paint(side: number, ...shaders: Shader[]): Pixels {
  const pixels = createPixels(side, side);
  const words = wordsOf(pixels);
  const packed = new Map<Color, number>();
  for (const shader of shaders) {
    for (let at = 0; at < words.length; at++) {
      const color = shader((at % side) + 0.5, Math.floor(at / side) + 0.5);
      if (!color) continue;
      if (!packed.has(color)) packed.set(color, packRgba(...parseColor(color)));
      words[at] = packed.get(color)!;
    }
  }
  return pixels;
}

function label(
  text: string | number,
  centreX: number,
  top: number,
  color: Color,
  scale = 1,
): Shader {
  const characters = `${text}`;
  const left = Math.round(centreX - ((4 * characters.length - 1) * scale) / 2);
  return (x, y) => {
    const [column, row] = [Math.floor((x - left) / scale), Math.floor((y - top) / scale)];
    if (column < 0 || row < 0 || row > 4 || column >> 2 >= characters.length) return undefined;
    const bits = Number(GLYPHS[characters[column >> 2] ?? '']?.[row] ?? 0);
    return (bits << (column & 3)) & 4 ? color : undefined;
  };
}

const disc =
  (centreX: number, centreY: number, radius: number, color: Color): Shader =>
  (x, y) =>
    Math.hypot(x - centreX, y - centreY) < radius && color;

const key = (color: Color): Shader[] => [
  (x, y) => Math.abs(Math.hypot(x - 5.5, y - 10) - 3.5) < 1.6 && color,
  (x, y) =>
    x > 9 && x < 19 && y > 9 && (y < 11 || (y < 15 && x > 13 && (x < 15 || x > 17))) && color,
];

const fruit = (color: Color): Shader[] => [disc(10, 11, 6.5, color), disc(13, 4, 2.2, '#4caf50')];

const powerUp = (text: string, color: Color): Shader[] => [
  (x, y) => Math.abs(x - 10) + Math.abs(y - 10) < 10 && color,
  label(text, 10, 7, '#10131a'),
];

const GOODIES: Shader[][] = [
  key('#ff4d4d'),
  key('#4d94ff'),
  ...['#e53935', '#fb8c00', '#c0ca33', '#ab47bc', '#5c6bc0', '#fdd835'].map(fruit),
  powerUp('E', '#69f0ae'),
  powerUp('x2', '#ffd740'),
  powerUp('W', '#e0f7fa'),
  powerUp('S', '#80d8ff'),
  powerUp('+1', '#ff80ab'),
  powerUp('x3', '#ffd740'),
  powerUp('x4', '#ffd740'),
];

const arch =
  (radius: number, color: Color): Shader =>
  (x, y) =>
    Math.hypot(x - 20, Math.min(0, y - 18)) < radius && color;

/** Each has the colour of the keys that open it. */
const DOORS: Record<string, Shader[]> = {
  exit_door: [arch(17, '#ffd0d0'), arch(14, '#c62828')],
  bonus_door: [arch(17, '#d0e4ff'), arch(14, '#1e63c8')],
};

const MONSTER = [disc(20, 20, 18, '#f3b6ff'), disc(20, 20, 16, '#8e3aa8')];

const SHADERS: Record<SheetName, (index: number, kind?: string) => Shader[]> = {
  solids: (index) => [
    (x, y) => (x > 19 || y > 19 ? '#4a5468' : x < 1 || y < 1 ? '#a3aec2' : '#7b879e'),
    label(index, 10, 7, '#505a6f'),
  ],
  thrus: (index) => [
    (x, y) => y < 9 && (y < 2 ? '#f0c987' : x > 19 || y > 8 ? '#7d5a2a' : '#b98a4a'),
    label(index, 10, 3, '#6b4a1f'),
  ],
  scenery: (index) => [
    (x, y) => Math.max(Math.abs(x - 10), Math.abs(y - 10)) < 8 && '#29403d',
    label(index, 10, 7, '#5f8f82'),
  ],
  hazards: (index) => [
    (x, y) => (y > 13 || y > 2.6 * Math.abs((x % 10) - 5)) && '#e5484d',
    label(index, 10, 14, '#4a0d10'),
  ],
  conveyors: (index) => [
    (x, y) => {
      const along = (index & 1 ? TILE_SIZE - x : x) + Math.abs(y - 5);
      return y < 10 && (along % 10 < 4 ? '#7ff0ff' : '#17697a');
    },
  ],
  collapsing: () => [
    (x, y) => y < 9 && (x + 3 * Math.floor(y / 3)) % 7 > 1 && y % 3 < 2 && '#e08a4c',
  ],
  goodies: (kind) => GOODIES[kind] ?? powerUp(`${kind}`, '#ff00ff'),
  sprites: (set, kind) => [...(DOORS[kind ?? ''] ?? MONSTER), label(set, 20, 15, '#ffffff', 2)],
};

/** Shows by its shape what a tile does, and by a number which one it is. */
export function drawStandIn(sheet: SheetName, index: number, kind?: string): Pixels {
  return paint(sheet === 'sprites' ? SPRITE_SIZE : TILE_SIZE, ...SHADERS[sheet](index, kind));
}

export function drawUnknown(text: string): Pixels {
  return paint(TILE_SIZE, () => '#ff00ff', label(text, 10, 7, '#000000'));
}
