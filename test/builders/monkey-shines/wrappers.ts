import { ByteWriter } from '../byte-writer.js';

const NOTHING = new Uint8Array();

function crc16(bytes) {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return crc;
}

export function buildMacBinary({ name = 'World', data = NOTHING, fork = NOTHING, version = 2 }) {
  const file = new ByteWriter('big').u8(0, name.length).text(name, 63).text('????????');
  file.zeros(10).u32(data.length, fork.length).zeros(11);
  file.text(version === 3 ? 'mBIN' : '', 20);
  if (version > 1) file.u8(127 + version, 129).u16(crc16(file.finish()));
  return file.align(128).bytes(data).align(128).bytes(fork).align(128).finish();
}

/** AppleDouble, or AppleSingle where there is a `data` fork. */
export function buildAppleFile({ name, data, fork }) {
  const entries = [
    [9, Buffer.from('????????'.padEnd(32, '\0'))],
    [3, name && Buffer.from(name)],
    [1, data],
    [2, fork],
  ].filter(([, bytes]) => bytes);
  const file = new ByteWriter('big').u32(data ? 0x51600 : 0x51607, 0x20000);
  file.zeros(16).u16(entries.length);
  let offset = 26 + 12 * entries.length;
  for (const [id, bytes] of entries) {
    file.u32(id, offset, bytes.length);
    offset += bytes.length;
  }
  for (const [, bytes] of entries) file.bytes(bytes);
  return file.finish();
}

const ALPHABET = '!"#$%&\'()*+,-012345689@ABCDEFGHIJKLMNPQRSTUVXYZ[`abcdefhijklmpqr';

/** The text of BinHex around bytes that are run-length coded already. */
export function binHexText(packed, lineEnd = '\r') {
  const digits = Buffer.from(packed).toString('base64').replace(/=/g, '');
  const base64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const text = `:${digits.replace(/./g, (digit) => ALPHABET[base64.indexOf(digit)])}:`;
  const lines = ['(This file must be converted with BinHex 4.0)', ...text.match(/.{1,64}/g)];
  return Buffer.from(lines.join(lineEnd) + lineEnd);
}

export function buildBinHex({ name = 'World', data = NOTHING, fork = NOTHING, lineEnd = '\r' }) {
  const header = new ByteWriter('big').u8(name.length).text(name).u8(0).text('????????').u16(0);
  const whole = new ByteWriter('big');
  for (const part of [header.u32(data.length, fork.length).finish(), data, fork]) {
    whole.bytes(part).u16(crc16(part));
  }
  const bytes = whole.finish();
  const packed = [];
  for (let at = 0, run = 1; at < bytes.length; at += run) {
    for (run = 1; run < 255 && bytes[at + run] === bytes[at]; ) run++;
    packed.push(...(bytes[at] === 0x90 ? [0x90, 0] : [bytes[at]]), ...(run > 1 ? [0x90, run] : []));
  }
  return binHexText(packed, lineEnd);
}
