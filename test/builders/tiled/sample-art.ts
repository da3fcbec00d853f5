import { copyPixels, createPixels, encodePng } from '@levelport/core';
import { Canvas, ellipsePoints } from '@levelport/core/draw';

/** Ground tiles are blocks: a diamond of 64 x 32, on sides of 16. */
export const BLOCK = { width: 64, height: 48 };

const GROUNDS = {
  grass: { top: '#7cc35a', fleck: '#64ab49', sides: ['#8a6240', '#6e4c31'], lip: true },
  meadow: { top: '#86cb62', fleck: '#fff3b8', sides: ['#8a6240', '#6e4c31'], lip: true },
  sand: { top: '#f0dda2', fleck: '#dfc685', sides: ['#d3b877', '#b99d60'] },
  path: { top: '#cdbb9b', fleck: '#ad9a7b', sides: ['#8a6240', '#6e4c31'] },
  deck: { top: '#b9844f', fleck: '#8d6035', sides: ['#7b5230', '#5f3e23'] },
};
const WATER_FRAMES = 3;

/** Tile ids, in the order of the sheet. The frames of the water follow it. */
export const TILES = Object.fromEntries(
  [...Object.keys(GROUNDS), 'water'].map((name, id) => [name, id]),
);

/** The point of a block's top at (u, v), each from 0 to 1. */
const onTop = (u, v, drop = 0) => [32 + (u - v) * 32, (u + v) * 16 + drop];

function drawBlock(canvas, { top, sides, lip = false }, sunk = 0) {
  const side = (from, to, depth) => [
    onTop(...from, sunk),
    onTop(...to, sunk),
    onTop(...to, depth),
    onTop(...from, depth),
  ];
  // Each face reaches under the next, so that no background shows between them.
  canvas.fillPolygon(
    [onTop(0, 1, sunk), onTop(1, 0, sunk), onTop(1, 0, 16), onTop(1, 1, 16), onTop(0, 1, 16)],
    sides[1],
  );
  canvas.fillPolygon(side([0, 1], [1, 1], 16), sides[0]);
  if (lip) {
    canvas.fillPolygon(side([0, 1], [1, 1], 4), '#5ea344');
    canvas.fillPolygon(side([1, 1], [1, 0], 4), '#4c8c38');
  }
  canvas.fillPolygon(
    [onTop(-0.03, -0.03, sunk), onTop(1, -0.03, sunk), onTop(1, 1, sunk), onTop(-0.03, 1, sunk)],
    top,
  );
}

export function drawGroundSheet() {
  const count = Object.keys(GROUNDS).length + WATER_FRAMES;
  const pixels = createPixels(count * BLOCK.width, BLOCK.height);
  const tiles = Array.from({ length: count }, () => createPixels(BLOCK.width, BLOCK.height));
  const canvasOf = (id) => new Canvas(tiles[id]);
  for (const [name, ground] of Object.entries(GROUNDS)) {
    const canvas = canvasOf(TILES[name]);
    drawBlock(canvas, ground);
    for (let index = 1; index <= 7; index++) {
      const [x, y] = onTop(0.12 + ((index * index * 0.382) % 1) * 0.76, index / 8);
      if (name === 'deck')
        canvas.strokeLine([onTop(index / 7.5, 0), onTop(index / 7.5, 1)], { color: ground.fleck });
      else if (name === 'grass')
        canvas.strokeLine(
          [
            [x - 1.5, y - 2],
            [x, y + 1],
            [x + 1.5, y - 2],
          ],
          { color: ground.fleck },
        );
      else
        canvas.fillPolygon(
          ellipsePoints([x, y], name === 'path' ? 4 : 1.5, name === 'path' ? 2 : 1.1),
          ground.fleck,
        );
    }
  }
  for (let frame = 0; frame < WATER_FRAMES; frame++) {
    const canvas = canvasOf(TILES.water + frame);
    drawBlock(canvas, { top: '#4db3dd', sides: ['#3795c4', '#2b7eab'] }, 6);
    for (const [u, v] of [
      [0.3, 0.35],
      [0.7, 0.6],
    ]) {
      const [x, y] = onTop(u, v, 6);
      const wave = [
        [-6, 0],
        [-2, -1.5],
        [2, 0],
        [6, -1.5],
      ].map(([dx, dy]) => [x + dx + frame * 2, y + dy]);
      canvas.strokeLine(wave, { color: '#a9e0f3' });
    }
  }
  for (const [id, tile] of tiles.entries())
    copyPixels(tile, { x: 0, y: 0, ...BLOCK }, pixels, id * BLOCK.width, 0);
  return encodePng(pixels);
}

const shadow = (canvas, x, y, radius) =>
  canvas.fillPolygon(ellipsePoints([x, y], radius, radius / 2.4), '#12301e40');

/** Each stands on the middle of its bottom edge. */
export const PROPS = {
  pine: [
    44,
    76,
    (canvas) => {
      shadow(canvas, 22, 69, 16);
      canvas.fillRect({ x: 19, y: 54, width: 6, height: 16 }, '#6b4529');
      for (const [top, reach] of [
        [26, 20],
        [13, 16],
        [1, 11],
      ]) {
        const bottom = top + reach * 1.6;
        canvas.fillPolygon(
          [
            [22, top],
            [22 + reach, bottom],
            [22, bottom + 4],
            [22 - reach, bottom],
          ],
          '#256b47',
        );
        canvas.fillPolygon(
          [
            [22, top],
            [22, bottom + 4],
            [22 - reach, bottom],
          ],
          '#37905a',
        );
      }
    },
  ],
  oak: [
    56,
    68,
    (canvas) => {
      shadow(canvas, 28, 60, 19);
      canvas.fillRect({ x: 24, y: 38, width: 8, height: 23 }, '#7a5030');
      const crown = [
        [16, 30, 13],
        [40, 30, 13],
        [28, 20, 17],
      ];
      for (const [x, y, radius] of crown) canvas.fillCircle([x, y], radius, '#3f9443');
      for (const [x, y, radius] of crown) canvas.fillCircle([x - 2, y - 3], radius - 4, '#5bb552');
      for (const centre of [
        [18, 24],
        [34, 15],
        [41, 30],
      ])
        canvas.fillCircle(centre, 2, '#e8564a');
    },
  ],
  rock: [
    32,
    26,
    (canvas) => {
      shadow(canvas, 16, 20, 14);
      canvas.fillPolygon(
        [
          [3, 19],
          [8, 7],
          [18, 3],
          [28, 12],
          [29, 20],
          [16, 24],
        ],
        '#7f8896',
      );
      canvas.fillPolygon(
        [
          [3, 19],
          [8, 7],
          [18, 3],
          [19, 13],
          [15, 23],
        ],
        '#aab2bd',
      );
    },
  ],
  cottage: [
    88,
    88,
    (canvas) => {
      shadow(canvas, 44, 70, 42);
      canvas.fillPolygon(
        [
          [12, 42],
          [44, 58],
          [44, 86],
          [12, 70],
        ],
        '#f6ecd9',
      );
      canvas.fillPolygon(
        [
          [44, 58],
          [60, 26],
          [76, 42],
          [76, 70],
          [44, 86],
        ],
        '#d6c7ab',
      );
      canvas.fillPolygon(
        [
          [26, 8],
          [60, 24],
          [82, 44],
          [78, 46],
          [60, 29],
        ],
        '#8f3a30',
      );
      canvas.fillPolygon(
        [
          [26, 8],
          [61, 25],
          [43, 61],
          [7, 43],
        ],
        '#cf5843',
      );
      canvas.fillPolygon(
        [
          [55, 62],
          [66, 56],
          [66, 75],
          [55, 80],
        ],
        '#6b4529',
      );
      canvas.fillPolygon(
        [
          [21, 55],
          [33, 61],
          [33, 72],
          [21, 66],
        ],
        '#5fa8cf',
      );
    },
  ],
  lighthouse: [
    48,
    136,
    (canvas) => {
      shadow(canvas, 24, 126, 22);
      canvas.fillPolygon(
        [
          [24, 24],
          [0, 14],
          [0, 34],
        ],
        '#fff3b866',
      );
      canvas.fillPolygon(
        [
          [24, 24],
          [48, 14],
          [48, 34],
        ],
        '#fff3b866',
      );
      for (let band = 4; band >= 0; band--) {
        const [top, radius] = [36 + band * 18, 10 + band * 1.4];
        const color = band % 2 ? '#dc4b44' : '#faf6ec';
        canvas.fillPolygon(
          [
            [24 - radius, top],
            [24 + radius, top],
            [25.4 + radius, top + 18],
            [22.6 - radius, top + 18],
          ],
          color,
        );
        canvas.fillPolygon(ellipsePoints([24, top + 18], radius + 1.4, 5), color);
      }
      canvas.fillPolygon(
        [
          [28, 36],
          [34, 36],
          [41, 126],
          [31, 130],
        ],
        '#1c274026',
      );
      canvas.fillPolygon(ellipsePoints([24, 36], 14, 5), '#3d465c');
      canvas.fillRect({ x: 17, y: 18, width: 14, height: 16 }, '#ffe07a');
      canvas.fillPolygon(
        [
          [24, 3],
          [35, 18],
          [24, 21],
          [13, 18],
        ],
        '#3d465c',
      );
      canvas.fillRect({ x: 18, y: 115, width: 8, height: 15 }, '#6b4529');
    },
  ],
  boat: [
    56,
    60,
    (canvas) => {
      canvas.fillPolygon(ellipsePoints([28, 54], 26, 5), '#d8f2fb88');
      canvas.fillPolygon(
        [
          [4, 44],
          [52, 44],
          [44, 56],
          [12, 56],
        ],
        '#8d5a34',
      );
      canvas.fillRect({ x: 4, y: 43, width: 48, height: 3 }, '#c08a54');
      canvas.fillRect({ x: 27, y: 2, width: 2, height: 42 }, '#5f3e23');
      canvas.fillPolygon(
        [
          [30, 3],
          [50, 39],
          [30, 39],
        ],
        '#fffaf0',
      );
      canvas.fillPolygon(
        [
          [26, 10],
          [26, 39],
          [9, 39],
        ],
        '#f2b544',
      );
    },
  ],
};

export function drawProp([width, height, draw]) {
  const pixels = createPixels(width, height);
  draw(new Canvas(pixels));
  return encodePng(pixels);
}
