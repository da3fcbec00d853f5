import { noise, Pen } from './pen.js';

const tile = () => new Pen(20);
const [GOLD, LEAF, DARK_LEAF, WOOD] = ['#ffcf4f', '#5fbf5f', '#2f874f', '#a76f3f'];

function stone(variant) {
  const face = ['#8f879f', '#877f97', '#7f7f97', '#8f879f'][variant];
  const pen = tile().box('#47415f', 0, 0, 20, 20);
  for (const [x, y] of [
    [0, 0],
    [-10, 10],
    [10, 10],
  ]) {
    pen
      .box(face, x, y, 19, 9)
      .box('#afa7bf', x, y, 19, 1)
      .box('#6f6787', x, y + 8, 19, 1);
  }
  return variant === 3 ? pen.box('#5f5777', 6, 1, 1, 4).box('#5f5777', 7, 4, 3, 1) : pen;
}

function earth(variant) {
  const pen = tile().box('#4f372f', 0, 0, 20, 20);
  for (let speck = 0; speck < 4; speck++) {
    const [x, y] = [0, 1].map((axis) => Math.floor(17 * noise(variant, speck, axis)));
    pen.box(speck % 2 ? '#674737' : '#3f2b27', x, y, 3, 2);
  }
  return pen;
}

function mossy(pen, variant) {
  for (let x = 0; x < 20; x += 2) {
    const depth = 3 + Math.floor(4 * noise(variant, x));
    pen.box(DARK_LEAF, x, 0, 2, depth + 1).box(LEAF, x, 0, 2, depth - 1);
  }
  return pen.box('#9fe77f', 0, 0, 20, 1);
}

const pillar = () =>
  tile()
    .box('#4f4f77', 3, 0, 14, 20)
    .box('#67678f', 5, 0, 3, 20)
    .box('#3f3f5f', 10, 0, 1, 20)
    .box('#3f3f5f', 14, 0, 3, 20);

const fronds = (color, ...tips) =>
  tips.reduce((pen, [x, y]) => pen.shape(color, 8, 20, x, y, 12, 20), tile());

const four = (draw) => [0, 1, 2, 3].map(draw);

const SOLIDS = [
  ...four(stone),
  ...four((n) => mossy(stone(n), n)),
  ...four(earth),
  ...four((n) => mossy(earth(n), n)),
];

const plank = (pen) =>
  pen
    .box('#5f3727', 0, 0, 20, 7)
    .box(WOOD, 0, 0, 19, 5)
    .box('#d79f5f', 0, 0, 19, 1)
    .box('#5f3727', 3, 2, 1, 1)
    .box('#5f3727', 15, 2, 1, 1);

const ledge = (pen) =>
  pen
    .box('#6f6787', 2, 6, 16, 3)
    .box('#8f879f', 0, 0, 20, 6)
    .box('#cfc7d7', 0, 0, 20, 1)
    .box(GOLD, 8, 3, 4, 1);

const trunk = () =>
  tile()
    .box('#5f3f2f', 5, 0, 10, 20)
    .box('#7f573f', 6, 0, 3, 20)
    .box('#3f2b27', 5, 8, 10, 1)
    .box('#3f2b27', 5, 18, 10, 1);

const wall = () =>
  tile()
    .box('#27233f', 0, 0, 20, 20)
    .box('#332f4f', 0, 0, 19, 9)
    .box('#332f4f', -10, 10, 19, 9)
    .box('#332f4f', 10, 10, 19, 9);

const THRUS = [plank(tile()), ledge(tile()), plank(trunk()), ledge(wall())];

export const SCENERY = {
  vine: tile()
    .line(DARK_LEAF, 2, 10, 0, 8, 7, 12, 14, 10, 20)
    .oval(LEAF, 5, 6, 3.5, 2)
    .oval(DARK_LEAF, 15, 14, 3.5, 2),
  pillar: pillar(),
  capital: pillar().box('#67678f', 0, 0, 20, 4).box('#3f3f5f', 1, 4, 18, 2),
  torch: tile()
    .box(WOOD, 9, 11, 2, 9)
    .box('#47415f', 6, 11, 8, 2)
    .shape('#ff872f', 10, 0, 15, 8, 12, 11, 8, 11, 5, 8)
    .oval('#ffef8f', 10, 8, 2, 3),
  fern: fronds(DARK_LEAF, [0, 9], [5, 3], [15, 2], [20, 10]).shape(LEAF, 8, 20, 10, 4, 12, 20),
  flower: fronds(DARK_LEAF, [3, 12], [10, 7], [17, 13])
    .oval('#ff7fb7', 10, 7, 4)
    .oval(GOLD, 10, 7, 1.5),
  trunk: trunk(),
  leaves: tile()
    .oval('#1f5f47', 10, 10, 13)
    .oval(DARK_LEAF, 6, 6, 5, 3)
    .oval(DARK_LEAF, 14, 14, 5, 3)
    .oval(LEAF, 5, 5, 2, 1),
  wall: wall(),
};

/** The quarters of a moon of four tiles. */
export const MOON = four((quarter) => {
  const [x, y] = [quarter % 2 ? 0 : 20, quarter > 1 ? 0 : 20];
  const crater = '#dfd7af';
  return tile()
    .oval('#fff7d7', x, y, 19)
    .oval(crater, x - 7, y - 5, 4)
    .oval(crater, x + 6, y + 7, 5)
    .oval(crater, x + 8, y - 8, 2);
});

const HAZARDS = [
  (frame) =>
    tile()
      .box('#e7471f', 0, 4, 20, 16)
      .oval('#ff972f', 5 + 10 * frame, 5, 6, 3)
      .box('#ff972f', 0, 4, 20, 2)
      .oval('#ffdf5f', 14 - 8 * frame, 12, 2),
  (frame) =>
    [0, 10].reduce(
      (pen, x) =>
        pen
          .shape('#9fa7bf', x, 20, x + 5, 5, x + 10, 20)
          .shape(frame ? '#ffffff' : '#dfe7f7', x + 2, 20, x + 5, 5, x + 5, 20),
      tile(),
    ),
];

const key = (color) => (pen) =>
  pen
    .line(color, 3, 6, 6, 3, 9, 3, 11, 6, 14, 9, 11, 9, 9, 6, 6)
    .box(color, 9, 9, 10, 3)
    .box(color, 13, 12, 2, 3)
    .box(color, 17, 12, 2, 4);
const fruit = (color) => (pen) =>
  pen
    .oval(color, 10, 12, 7, 6.5)
    .oval('#ffffff', 7, 10, 1.4)
    .oval(LEAF, 13, 4, 3, 1.6)
    .box(WOOD, 9, 3, 2, 4);
const grapes = (color) => (pen) =>
  [
    [5, 7],
    [10, 7],
    [15, 7],
    [7.5, 11.5],
    [12.5, 11.5],
    [10, 16],
  ].reduce((all, [x, y]) => all.oval(color, x, y, 2.7), pen.oval(LEAF, 11, 3, 4, 2));
const badge = (color, text) => (pen) =>
  pen.oval(color, 10, 10, 9).text('#27233f', text, 10, 10, 11);

export const GOODIES = [
  key('#ff4f57'),
  key('#57b7ff'),
  fruit('#ef3f3f'),
  fruit('#ff972f'),
  fruit('#bfdf4f'),
  grapes('#c76fef'),
  grapes('#6f8fff'),
  (pen) =>
    pen.shape('#ffe74f', 15, 2, 18, 8, 16, 14, 10, 18, 2, 16, 9, 13, 13, 9).box(WOOD, 14, 1, 2, 2),
  ...[
    ['#7fefaf', 'E'],
    [GOLD, '×2'],
    ['#dff7ff', 'W'],
    ['#87d7ff', 'S'],
    ['#ff9fc7', '+1'],
    [GOLD, '×3'],
    [GOLD, '×4'],
  ].map(([color, text]) => badge(color, text)),
];

function conveyor(frame, direction) {
  const pen = tile()
    .box('#27233f', 0, 0, 20, 11)
    .box('#c7973f', 0, 0, 20, 2)
    .box('#876727', 0, 9, 20, 2);
  for (let x = -10 + 2 * frame * direction; x < 30; x += 10) {
    pen.line(GOLD, 1.6, x - 2 * direction, 3, x + direction, 5.5, x - 2 * direction, 8);
  }
  return pen;
}

const crumbling = (stage) =>
  [0, 7, 14].reduce(
    (pen, x) => pen.box('#c79777', x, stage, 6, 9 - 0.8 * stage).box('#efc79f', x, stage, 6, 1),
    tile(),
  );

/** PICT 130, with every part of it that the game reads. */
export function tilePicture() {
  const sheet = new Pen(320, 900);
  const put = (pen, column, band) => sheet.masked(pen, 20 * column, 40 * band);
  for (const [band, pens] of [
    [0, SOLIDS],
    [2, THRUS],
    [5, [...Object.values(SCENERY), ...MOON]],
  ] as const) {
    for (const [column, pen] of pens.entries()) put(pen, column, band);
  }
  for (const frame of [0, 1]) {
    for (const [column, draw] of HAZARDS.entries()) put(draw(frame), column, 11 + frame);
    for (const [column, draw] of GOODIES.entries()) {
      put(
        frame ? draw(tile()).box('#ffffff', 2, 1, 1, 5).box('#ffffff', 0, 3, 5, 1) : draw(tile()),
        column,
        13 + frame,
      );
    }
  }
  for (let frame = 0; frame < 16; frame++) {
    if (frame < 10) {
      put(conveyor(frame % 5, 1), frame, 15).masked(conveyor(frame % 5, -1), 20 * frame, 640);
      put(crumbling(frame), frame, 17).masked(crumbling(frame), 20 * frame, 720);
      sheet
        .text('#7fefaf', `${frame}`, 16 * frame + 8, 855, 22)
        .text('#ff4f57', `${frame}`, 16 * frame + 8, 885, 22);
    }
    put(tile().oval(GOLD, 10, 10, 8 - frame / 2), frame, 19);
    if (frame < 8)
      put(
        tile()
          .oval('#ff872f', 10, 10, 3 + frame)
          .oval('#ffef8f', 10, 10, 1 + frame / 2),
        frame,
        20,
      );
  }
  return sheet.box('#7fefaf', 241, 641, 8, 11).pixels;
}
