import { canvasPixel } from './art.js';

/** What each letter of a plan is. A thing with a `height` is a block of so many pixels. */
export const LEGEND = {
  ',': { material: 3, color: [92, 138, 66] },
  ':': { material: 2, color: [172, 143, 98] },
  '.': { material: 9, color: [150, 146, 138], joints: true },
  _: { material: 8, color: [160, 112, 64], joints: true },
  '~': { material: 4, color: [70, 132, 170], depth: 18 },
  '#': { material: 9, color: [186, 176, 158], height: 34, blocked: 0x1ff },
  '+': { material: 3, color: [54, 100, 52], height: 12, flyOver: 0x1ff },
  '=': { material: 8, color: [122, 78, 44], height: 12, flyOver: 0x1ff, flags: 0x8000000 },
  T: { material: 3, color: [92, 138, 66], blocked: 0x10, flyOver: 0x1ef, isTree: true },
};

/** From -1 to 1, and the same each time. */
const noise = (x, y) =>
  ((Math.imul(x * 73 + y * 151, x * 31 + y * 17 + 0x9e3779b1) >>> 8) % 201) / 100 - 1;

const fill = (color, light) => `rgb(${color.map((channel) => Math.round(channel * light))})`;

function face(corners, color, outline = color) {
  const points = corners.map(([x, y, lift = 0]) => {
    const [across, down] = canvasPixel(x, y);
    return `${across},${down - lift}`;
  });
  return `<polygon points="${points.join(' ')}" fill="${color}" stroke="${outline}"/>`;
}

const top = (x, y, lift) => [
  [x, y, lift],
  [x + 1, y, lift],
  [x + 1, y + 1, lift],
  [x, y + 1, lift],
];

function block(x, y, { color, height }, light) {
  const side = (fromX, fromY) => [
    [fromX, fromY],
    [x + 1, y + 1],
    [x + 1, y + 1, height],
    [fromX, fromY, height],
  ];
  return [
    face(side(x + 1, y), fill(color, 0.76 * light)),
    face(side(x, y + 1), fill(color, 0.56 * light)),
    face(top(x, y, height), fill(color, light)),
  ].join('');
}

function tree(x, y) {
  const [across, down] = canvasPixel(x + 0.5, y + 0.5);
  const crown = ([right, up, radius, light]) =>
    `<circle cx="${across + right}" cy="${down - up}" r="${radius}" fill="${fill([58, 112, 56], light)}"/>`;
  return [
    `<ellipse cx="${across + 8}" cy="${down + 2}" rx="28" ry="14" opacity=".25"/>`,
    `<rect x="${across - 4}" y="${down - 32}" width="8" height="34" rx="3" fill="#5a3d24"/>`,
    ...[
      [14, 42, 19, 0.75],
      [-14, 43, 19, 0.9],
      [0, 58, 21, 1],
      [-7, 62, 11, 1.2],
    ].map(crown),
  ].join('');
}

/**
 * Paints a plan as the game's camera would see it, as SVG in the canvas's pixels.
 * @param plan A line for each x, and in it a letter for each y.
 * @param lamps Tiles that glow. Giving any makes it night.
 */
export function paintPlan(plan, [firstX, firstY], lamps = []) {
  const tiles = plan.flatMap((line, x) =>
    [...line].map((letter, y) => ({ x: firstX + x, y: firstY + y, kind: LEGEND[letter] })),
  );
  const lightOf = (x, y) => 1 + 0.05 * noise(x, y);
  const ground = tiles.map(({ x, y, kind: { color, joints } }) =>
    face(top(x, y), fill(color, lightOf(x, y)), fill(color, joints ? 0.75 : lightOf(x, y))),
  );
  const things = tiles
    .toSorted((a, b) => a.x + a.y - b.x - b.y)
    .map(({ x, y, kind }) =>
      kind.isTree ? tree(x, y) : kind.height ? block(x, y, kind, lightOf(x, y)) : '',
    );
  const day = [...ground, ...things].join('');
  if (lamps.length === 0) return day;

  const glows = lamps.map(([x, y]) => {
    const [across, down] = canvasPixel(x + 0.5, y + 0.5);
    return `<ellipse cx="${across}" cy="${down - 10}" rx="130" ry="92" fill="url(#glow)"/>`;
  });
  return `
    <radialGradient id="glow"><stop stop-color="#fff"/><stop offset="1" stop-color="#fff" stop-opacity="0"/></radialGradient>
    <filter id="moon" color-interpolation-filters="sRGB"><feColorMatrix values=".26 0 0 0 0  0 .3 0 0 0  0 0 .56 0 0  0 0 0 1 0"/></filter>
    <filter id="fire" color-interpolation-filters="sRGB"><feColorMatrix values="1.3 0 0 0 0  0 1 0 0 0  0 0 .6 0 0  0 0 0 1 0"/></filter>
    <mask id="lit">${glows.join('')}</mask>
    <g filter="url(#moon)">${day}</g><g mask="url(#lit)"><g filter="url(#fire)">${day}</g></g>`;
}
