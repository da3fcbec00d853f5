import { noise, Pen } from './pen.js';

const [GOLD, NIGHT] = ['#ffcf4f', '#141b3c'];

/** Goes from 0 up to 1 and back over the eight frames. */
const swing = (frame) => Math.abs(((frame + 4) % 8) - 4) / 4;

const door = (glow) => (pen, frame) =>
  pen
    .oval('#afa7bf', 20, 17, 17)
    .box('#afa7bf', 3, 17, 34, 23)
    .oval(glow, 20, 17, 12)
    .box(glow, 8, 17, 24, 23)
    .oval('#ffffff', 20, 23, 3 + 3 * swing(frame), 7 + 3 * swing(frame))
    .box(GOLD, 17, 0, 6, 5);

const beetle = (direction) => (pen, frame) => {
  const x = (along) => 20 + direction * along;
  for (const along of [-10, -2, 6])
    pen.line('#dfd7af', 2, x(along), 32, x(along - 3 + 6 * swing(frame)), 40);
  pen
    .oval('#37576f', x(11), 29, 6)
    .line(GOLD, 2, x(14), 25, x(18), 17)
    .oval('#ffffff', x(13), 28, 1.8);
  return pen
    .oval('#2fb7af', x(-3), 27, 14, 9)
    .oval('#8fefdf', x(-5), 23, 7, 2.5)
    .box('#1f777f', x(-3) - 13, 30, 26, 2);
};

const bat = (pen, frame) => {
  const tip = 7 + 16 * swing(frame);
  for (const side of [-1, 1]) {
    const x = (along) => 20 + side * along;
    pen.shape(
      '#a76fdf',
      x(3),
      17,
      x(11),
      tip,
      x(20),
      tip + 6,
      x(15),
      tip + 13,
      x(10),
      24,
      x(3),
      27,
    );
    pen.shape('#774faf', x(1), 16, x(5), 8, x(6), 18);
  }
  return pen.oval('#774faf', 20, 22, 6, 8).oval(GOLD, 17.5, 19, 1.5).oval(GOLD, 22.5, 19, 1.5);
};

const wisp = (pen, frame) =>
  pen
    .shape('#4fc7ff', 14 + 12 * swing(frame), 1, 31, 22, 9, 22)
    .oval('#4fc7ff', 20, 26, 12)
    .oval('#dff7ff', 20, 27, 8)
    .oval(NIGHT, 16.5, 26, 1.6, 2.5)
    .oval(NIGHT, 23.5, 26, 1.6, 2.5);

export const SETS = { bonusDoor: 0, exit: 1, beetle: 2, bat: 4, wisp: 5 };

/** PICT 1000 and up. */
export const spritePictures = () =>
  [[door('#57b7ff')], [door('#ff4f57')], [beetle(1), beetle(-1)], [bat], [wisp]].map((sets) => {
    const sheet = new Pen(320, 80 * sets.length);
    for (const [row, draw] of sets.entries()) {
      for (let frame = 0; frame < 8; frame++)
        sheet.masked(draw(new Pen(40), frame), 40 * frame, 80 * row);
    }
    return sheet.pixels;
  });

function starry(width, height) {
  const pen = new Pen(width, height).box(NIGHT, 0, 0, width, height);
  for (let star = 0; star < (width * height) / 1500; star++) {
    const [x, y] = [width, height].map((side, axis) => Math.floor((side - 2) * noise(star, axis)));
    const size = star % 7 ? 1 : 2;
    pen.box(star % 3 ? '#57679f' : '#cfd7ff', x, y, size, size);
  }
  return pen;
}

function masonry(face, mortar) {
  const pen = new Pen(80, 40).box(mortar, 0, 0, 80, 40);
  for (const [x, y] of [
    [0, 0],
    [40, 0],
    [-20, 20],
    [20, 20],
    [60, 20],
  ])
    pen.box(face, x + 1, y + 1, 38, 18);
  return pen.pixels;
}

export const PATTERNS = { sky: 1000, crypt: 1001, treasury: 1002 };

export const patternPictures = () => [
  starry(160, 200).pixels,
  masonry('#221d36', '#181428'),
  masonry('#43301f', '#2e2016'),
];

export function splashPicture(title) {
  const pen = starry(640, 480).oval('#fff7d7', 320, 250, 120);
  for (let step = 0; step < 6; step++)
    pen.box('#27233f', 270 - 36 * step, 240 + 36 * step, 100 + 72 * step, 60);
  return pen
    .box(GOLD, 308, 256, 24, 40)
    .box('#1f5f47', 0, 456, 640, 24)
    .text(GOLD, title, 320, 70, 56).pixels;
}

export const statusBarPicture = () =>
  new Pen(640, 80).box('#27233f', 0, 0, 640, 80).box(GOLD, 0, 77, 640, 3).pixels;
