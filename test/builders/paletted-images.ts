import { BitWriter, lzwCodes } from './bit-writer.js';
import { ByteWriter } from './byte-writer.js';

/** Each builder takes `{ width, height, palette, indexAt(x, y) }`, with colours as `[r, g, b]`. */

const range = (length) => Array.from({ length }, (_, index) => index);
const rowOf = ({ width, indexAt }, y) => range(width).map((x) => indexAt(x, y));
const fullPalette = ({ palette }) => range(256).map((index) => palette[index] ?? [0, 0, 0]);

function* runsOf(values, longest) {
  for (let start = 0, end = 1; start < values.length; start = end++) {
    while (values[end] === values[start] && end - start < longest) end++;
    yield [end - start, values[start]];
  }
}

/** @param planes 3 gives true colour. */
export function buildPcx(image, { planes = 1 } = {}) {
  const { width, height, palette } = image;
  const padding = width % 2 ? [0] : [];
  const out = new ByteWriter().u8(10, 5, 1, 8).u16(0, 0, width - 1, height - 1, 72, 72);
  out
    .zeros(49)
    .u8(planes)
    .u16(width + padding.length)
    .zeros(60);
  const planesOf = (row) =>
    planes === 1 ? [row] : range(3).map((channel) => row.map((index) => palette[index][channel]));
  const bytes = range(height).flatMap((y) =>
    planesOf(rowOf(image, y)).flatMap((row) => [...row, ...padding]),
  );
  for (const [count, value] of runsOf(bytes, 63)) {
    if (count > 1 || value >= 0xc0) out.u8(0xc0 + count);
    out.u8(value);
  }
  if (planes === 1) out.u8(12, ...fullPalette(image).flat().map(Math.round));
  return out.finish();
}

export function buildGif(image, { interlaced = false, transparentIndex = undefined } = {}) {
  const { width, height } = image;
  const out = new ByteWriter()
    .text('GIF89a')
    .u16(width, height)
    .u8(0x87, 0, 0, ...fullPalette(image).flat());
  if (transparentIndex !== undefined) out.u8(0x21, 0xf9, 4, 1, 0, 0, transparentIndex, 0);
  out
    .u8(0x2c)
    .u16(0, 0, width, height)
    .u8(interlaced ? 0x40 : 0, 8);
  const passOf = (y) => [8, 4, 2, 1].findIndex((step) => y % step === 0);
  const rows = interlaced ? range(height).sort((a, b) => passOf(a) - passOf(b)) : range(height);
  const bits = new BitWriter().write(256, 9);
  let highest = 257;
  const write = (code) => bits.write(code, Math.min(12, 32 - Math.clz32(highest++)));
  for (const code of lzwCodes(Uint8Array.from(rows.flatMap((y) => rowOf(image, y))), 258, 4096))
    write(code);
  const packed = write(257).finish();
  for (let at = 0; at < packed.length; at += 255) {
    out.u8(Math.min(255, packed.length - at)).bytes(packed.subarray(at, at + 255));
  }
  return out.u8(0, 0x3b).finish();
}

/** @param bits 8 or 24. */
export function buildBmp(image, { bits = 8, runs = false, topDown = false } = {}) {
  const { width, height, palette } = image;
  const entries = bits === 8 ? fullPalette(image).flatMap(([r, g, b]) => [b, g, r, 0]) : [];
  const data = new ByteWriter();
  for (const y of topDown ? range(height) : range(height).reverse()) {
    const row = rowOf(image, y);
    if (runs) data.u8(...[...runsOf(row, 255)].flat(), 0, 0);
    else
      data.u8(...(bits === 8 ? row : row.flatMap((index) => palette[index].toReversed()))).align(4);
  }
  const out = new ByteWriter().text('BM').u32(0, 0, 54 + entries.length, 40);
  out
    .i32(width, topDown ? -height : height)
    .u16(1, bits)
    .u32(runs ? 1 : 0)
    .zeros(20);
  return out
    .u8(...entries)
    .bytes(data.finish())
    .finish();
}

/** @param format A four-letter code, or `{ flags, bits, masks }`. */
export function buildDds(width, height, format, data) {
  const out = new ByteWriter().text('DDS ').u32(124, 0x1007, height, width).zeros(56).u32(32);
  if (typeof format === 'string') out.u32(4).text(format).zeros(20);
  else out.u32(format.flags, 0, format.bits, ...format.masks);
  return out.zeros(20).bytes(data).finish();
}
