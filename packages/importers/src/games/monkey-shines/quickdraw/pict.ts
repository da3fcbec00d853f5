import {
  type ByteReader,
  checkLimit,
  copyPixels,
  createPixels,
  hex,
  isOpaque,
  type Pixels,
  type Rect,
  type Reporter,
  wordsOf,
} from '@levelport/core';
import { BITMAP_OPCODES, type Bitmap, readBitmap, readQuickTime } from './bitmaps.js';
import { skipOperands, type Undrawn } from './opcodes.js';
import { BLACK, checkSize, MOST_PIXELS, WHITE } from './pixel-map.js';
import { rasteriseRegion, readRect } from './regions.js';
import { defaultInks, type Inks, isPlainCopy, readInk, transferOf } from './transfer.js';

const [PEN_SIZE, MOVE_ORIGIN, END, HEADER] = [0x07, 0x0c, 0xff, 0x0c00];
const [COMPRESSED_QUICKTIME, PLAIN_QUICKTIME] = [0x8200, 0x8201];

/** A pen of this height is a mark: its width is the length of what to show without QuickTime. */
const NOTICE_MARK = 0xae;

export interface PictHeader {
  version: 1 | 2;
  /** Its top left need not be (0, 0). */
  frame: Rect;
}

/** Leaves the reader at the first opcode that draws. */
export function readPictHeader(reader: ByteReader): PictHeader {
  let frame = readRect(reader.seek(2));
  let mark = reader.u16();
  while (mark === 0) mark = reader.u16();
  const version = mark === 0x1101 ? 1 : 2;
  if (version === 2) {
    if (mark !== 0x0011) reader.fail('the version of a PICT', hex(mark, 4), reader.offset - 2);
    const start = reader.skip(2).offset;
    // The extended header has the frame in pixels; the first one is at 72 dots an inch.
    const isExtended = reader.u16() === HEADER && reader.i16() === -2;
    if (isExtended) frame = readRect(reader.skip(10));
    reader.seek(start);
  }
  checkSize(frame, reader);
  return { version, frame };
}

/** Draws the bitmaps of a QuickDraw picture on white, and warns of whatever else it holds. */
export async function decodePict(reader: ByteReader, report: Reporter): Promise<Pixels> {
  const { version, frame } = readPictHeader(reader);
  const canvas = createPixels(frame.width, frame.height);
  wordsOf(canvas).fill(WHITE);
  const inks = defaultInks();
  const undrawn = new Set<Undrawn>();
  // Leaves room for bitmaps of a finer resolution than the frame, and for some that overlap.
  const mostHandled = Math.min(4 * MOST_PIXELS, 2 ** 19 + 32 * frame.width * frame.height);
  let pixelsHandled = 0;
  let quickTime: Bitmap | undefined;
  while (reader.remaining >= version + (version === 2 ? reader.offset % 2 : 0)) {
    const opcode = version === 1 ? reader.u8() : reader.skip(reader.offset % 2).u16();
    if (opcode === END) break;
    let bitmap: Bitmap | undefined;
    if (opcode === MOVE_ORIGIN) {
      frame.x += reader.i16();
      frame.y += reader.i16();
    } else if (opcode === PEN_SIZE) {
      const [height, width] = [reader.u16(), reader.u16()];
      if (quickTime && height === NOTICE_MARK) reader.skip(width);
    } else if (opcode === COMPRESSED_QUICKTIME) {
      const operands = reader.take(reader.u32());
      bitmap = await report.salvageAsync('It is not drawn.', () => readQuickTime(operands));
    } else if (opcode === PLAIN_QUICKTIME) {
      // After a matrix and a matte, it holds an ordinary bitmap's opcode.
      reader.skip(reader.skip(42).u32() + 8);
    } else if (BITMAP_OPCODES.has(opcode)) {
      bitmap = readBitmap(reader, opcode);
      // The other kind of notice is an icon in the image's own place.
      if (JSON.stringify(bitmap.to) === JSON.stringify(quickTime?.to)) bitmap.to.width = 0;
    } else if (!readInk(reader, opcode, inks)) {
      const skipped = skipOperands(reader, opcode);
      if (skipped) undrawn.add(skipped);
    }
    quickTime = opcode === COMPRESSED_QUICKTIME ? bitmap : undefined;
    if (!bitmap) continue;
    pixelsHandled += bitmap.pixels.data.length / 4 + drawBitmap(bitmap, canvas, frame, inks);
    checkLimit('imagePixels', pixelsHandled, reader.place(), mostHandled);
  }
  if (undrawn.size > 0) {
    const message = `Only the picture's bitmaps are drawn, not its ${[...undrawn].join(' or ')}.`;
    report.warn('unsupported-format', message, reader.origin, 'Save it as a plain bitmap.');
  }
  return canvas;
}

/** @returns How many pixels of the canvas it covers. */
function drawBitmap(
  { pixels, from, to, mode, mask }: Bitmap,
  canvas: Pixels,
  frame: Rect,
  inks: Inks,
): number {
  const [left, top] = [Math.max(to.x, frame.x), Math.max(to.y, frame.y)];
  const width = Math.min(to.x + to.width, frame.x + frame.width) - left;
  const height = Math.min(to.y + to.height, frame.y + frame.height) - top;
  if (width <= 0 || height <= 0) return 0;
  const isUnscaled = from.width === to.width && from.height === to.height;
  if (isUnscaled && !mask && isPlainCopy(mode, inks) && isOpaque(pixels)) {
    copyPixels(pixels, from, canvas, to.x - frame.x, to.y - frame.y);
    return width * height;
  }
  const transfer = transferOf(mode, inks);
  const inside = mask && rasteriseRegion(mask, { x: left, y: top, width, height });
  const [source, target] = [wordsOf(pixels), wordsOf(canvas)];
  const { floor } = Math;
  for (let row = 0; row < height; row++) {
    const y = from.y + floor(((top + row - to.y) * from.height) / to.height);
    const lineStart = (top + row - frame.y) * canvas.width + left - frame.x;
    for (let column = 0; column < width && y >= 0 && y < pixels.height; column++) {
      const x = from.x + floor(((left + column - to.x) * from.width) / to.width);
      if (x < 0 || x >= pixels.width || inside?.[row * width + column] === 0) continue;
      // QuickDraw knows no alpha.
      target[lineStart + column] =
        transfer(source[y * pixels.width + x]!, target[lineStart + column]!) | BLACK;
    }
  }
  return width * height;
}
