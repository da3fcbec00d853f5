import { buildTga } from './tga.js';

const { abs, floor, hypot, max, min, round, sin, PI } = Math;

function chance(x, y, seed = 0) {
  const mixed = Math.imul(x * 374761393 + y * 668265263 + seed * 1442695041, 1274126177);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
}

/** Smooth noise from 0 to 1 that repeats after `side` pixels. */
function noise(x, y, side, cells) {
  const [u, v] = [(x * cells) / side, (y * cells) / side];
  const ease = (t) => t * t * (3 - 2 * t);
  const corner = (i, j) => chance((floor(u) + i) % cells, (floor(v) + j) % cells, cells);
  const row = (j) => corner(0, j) + (corner(1, j) - corner(0, j)) * ease(u % 1);
  return row(0) + (row(1) - row(0)) * ease(v % 1);
}

const clouds = (x, y, side) =>
  (4 * noise(x, y, side, 4) +
    2 * noise(x, y, side, 8) +
    noise(x, y, side, 16) +
    noise(x, y, side, 32) / 2) /
  7.5;
const mix = (from, to, amount) =>
  from.map((value, at) => value + (to[at] - value) * max(0, min(1, amount)));

/** Few shades keep the pack small. */
const shaded = (color, shade) => color.map((value) => (value * round(shade * 28)) / 28);

function masonry(color, width, height, stagger) {
  return buildTga(128, (x, y) => {
    const row = floor(y / height);
    const along = (x + (row % 2) * stagger) % 128;
    const [u, v] = [along % width, y % height];
    const bevel =
      u === 0 || v === 0 ? 0.62 : u === 1 || v === 1 ? 1.1 : v === height - 1 ? 0.86 : 1;
    return shaded(
      color,
      bevel * (0.78 + 0.16 * chance(floor(along / width), row) + 0.2 * clouds(x, y, 128)),
    );
  });
}

const fromCentre = (x, y, side) => hypot(x - (side - 1) / 2, y - (side - 1) / 2) / (side / 2);
const lampPane = (x, y) => max(abs(x - 15.5) / 11, abs(y - 15.5) / 13);
const rings = (x, y) =>
  max(0, sin(fromCentre(x, y, 64) * PI * 5.5)) * (fromCentre(x, y, 64) < 0.92);

const TEXTURES = {
  wall: () => masonry([240, 204, 164], 64, 32, 32),
  floor: () => masonry([214, 200, 184], 64, 64, 0),
  brick: () => masonry([204, 112, 84], 32, 16, 16),
  tile: () => masonry([84, 190, 196], 16, 16, 0),
  marble: () => buildTga(64, (x, y) => shaded([246, 238, 224], 0.86 + 0.18 * clouds(x, y, 64))),
  column: () =>
    buildTga(64, (x, y) =>
      shaded([246, 238, 224], 0.84 + 0.08 * sin((x * PI) / 4) + 0.1 * clouds(x, y, 64)),
    ),
  wood: () =>
    buildTga(64, (x, y) =>
      shaded(
        [176, 120, 72],
        (x % 8 ? 0.8 : 0.5) + 0.15 * chance(x >> 3, 0) + 0.12 * noise(x * 4, y, 64, 4),
      ),
    ),
  rail: () =>
    buildTga(64, (x, y) => [
      52,
      48,
      56,
      y % 16 < 2 || x % 8 < 1 || abs((x % 8) - 4) + abs((y % 16) - 9) === 4 ? 255 : 0,
    ]),
  water: () =>
    buildTga(64, (x, y) =>
      mix([24, 132, 176], [170, 236, 240], round(12 * (1 - abs(clouds(x, y, 64) - 0.5) * 9)) / 20),
    ),
  lamp: () => buildTga(32, (x, y) => (lampPane(x, y) < 1 ? [200, 170, 120] : [60, 52, 52])),
  lamp_glow: () =>
    buildTga(32, (x, y) =>
      shaded([255, 200, 110], lampPane(x, y) < 1 ? 1 - lampPane(x, y) / 3 : 0),
    ),
  pad: () => buildTga(64, (x, y) => shaded([84, 88, 104], fromCentre(x, y, 64) < 0.95 ? 0.6 : 1)),
  pad_glow: () => buildTga(64, (x, y) => shaded([255, 150, 40], rings(x, y))),
  portal: () =>
    buildTga(64, (x, y) => {
      const [far, turn] = [fromCentre(x, y, 64), Math.atan2(y - 31.5, x - 31.5)];
      return shaded([150, 110, 255], max(0.3, 1.25 - far * 0.75 + 0.22 * sin(3 * turn + far * 11)));
    }),
  banner: () =>
    buildTga(64, (x, y) => {
      const diamond = abs(x - 31.5) / 18 + abs(y - 24) / 11;
      const isGold = abs(x - 31.5) > 26 || (diamond < 1 && diamond > 0.45);
      return [
        ...shaded(isGold ? [244, 196, 84] : [32, 92, 160], 0.92 + 0.08 * sin(x / 3)),
        y > 52 + abs(x - 31.5) / 2.8 ? 0 : 255,
      ];
    }),
  clouds: () =>
    buildTga(128, (x, y) => [255, 232, 216, round(max(0, clouds(x, y, 128) - 0.48) * 60) * 13]),
};

/** Evening: amber at the horizon, blue overhead. */
function skyFace(suffix) {
  return buildTga(64, (x, y) => {
    const [across, up] = [(x - 31.5) / 32, (31.5 - y) / 32];
    const height = ({ up: 1, dn: -1 }[suffix] ?? up) / hypot(1, across, up);
    return mix(
      mix([255, 196, 140], [140, 176, 220], height * 3.5),
      [52, 100, 188],
      height * 1.6 - 0.3,
    );
  });
}

const lit = (name, more = '') =>
  `  {\n    map $lightmap\n  }\n  {\n    map textures/court/${name}.tga\n    blendFunc filter\n  }\n${more}`;
const glowing = (name) =>
  lit(name, `  {\n    map textures/court/${name}_glow.tga\n    blendFunc add\n  }\n`);
const masked = (name) =>
  `  cull none\n  {\n    map textures/court/${name}.tga\n    alphaFunc GE128\n    depthWrite\n  }\n  {\n    map $lightmap\n    blendFunc filter\n    depthFunc equal\n  }\n`;

const SHADERS = {
  lamp: glowing('lamp'),
  pad: glowing('pad'),
  rail: masked('rail'),
  banner: masked('banner'),
  portal:
    '  cull none\n  {\n    map textures/court/portal.tga\n    blendFunc add\n    tcMod rotate 40\n  }\n',
  water:
    '  surfaceparm water\n  cull none\n  {\n    map textures/court/water.tga\n    blendFunc blend\n    alphaGen const 0.7\n    tcMod scroll 0.02 0.03\n  }\n',
  sky: '  surfaceparm sky\n  skyParms env/court/evening 512 -\n  {\n    map textures/court/clouds.tga\n    blendFunc blend\n    tcMod scale 2.5 2.5\n  }\n',
};

/** The sample's textures, sky box and shader script, by path. */
export function buildArt() {
  const script = Object.entries(SHADERS).map(
    ([name, body]) => `textures/court/${name}\n{\n${body}}\n`,
  );
  return Object.fromEntries([
    ['scripts/court.shader', script.join('\n')],
    ...Object.entries(TEXTURES).map(([name, build]) => [`textures/court/${name}.tga`, build()]),
    ...['rt', 'lf', 'bk', 'ft', 'up', 'dn'].map((suffix) => [
      `env/court/evening_${suffix}.tga`,
      skyFace(suffix),
    ]),
  ]);
}
