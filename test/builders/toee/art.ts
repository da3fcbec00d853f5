import { createRequire } from 'node:module';
import { pieceName } from './map.js';

export const sharp = createRequire(import.meta.url)('sharp');

/** From fractional tiles to the canvas of the ground art. */
export const canvasPixel = (x, y) => [20 * (y - x) + 8428, 14 * (x + y) - 4366];

/** A piece in one colour, perhaps with only a box of it painted. */
export function buildPiece(color, { box, ...jpeg } = {}) {
  const fill = (width, height, background) => ({
    create: { width, height, channels: 3, background },
  });
  const piece = sharp(fill(256, 256, box ? 'black' : color));
  if (box)
    piece.composite([{ input: fill(box.width, box.height, color), left: box.x, top: box.y }]);
  return piece.jpeg(jpeg).toBuffer();
}

/** Cuts an SVG drawing, in the canvas's pixels, into the pieces of a box of rows and columns. */
export async function cutIntoPieces(drawing, { row, column, rows, columns }) {
  const [width, height] = [columns * 256, rows * 256];
  const box = `${column * 256} ${row * 256} ${width} ${height}`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${box}">${drawing}</svg>`;
  const whole = await sharp(Buffer.from(svg)).flatten().raw().toBuffer();
  const pieces = {};
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      pieces[pieceName(row + y, column + x)] = await sharp(whole, {
        raw: { width, height, channels: 3 },
      })
        .extract({ left: x * 256, top: y * 256, width: 256, height: 256 })
        .jpeg({ quality: 72 })
        .toBuffer();
    }
  }
  return pieces;
}
