import {
  attempt,
  ByteReader,
  checkLimit,
  cutAtNul,
  decodeLatin1,
  decodeMacRoman,
  encodeLatin1,
  findSignature,
  hex,
  joinBytes,
  type Reporter,
} from '@levelport/core';
import { crc16 } from './xmodem.js';

const NOTICE = '(This file must be converted';
const ALPHABET = '!"#$%&\'()*+,-012345689@ABCDEFGHIJKLMNPQRSTUVXYZ[`abcdefhijklmpqr';
const DIGITS = Int8Array.from({ length: 256 }, (_, code) =>
  ALPHABET.indexOf(String.fromCharCode(code)),
);
/** Runs expand 127-fold, and one BinHex may hold another. */
const MOST_BYTES = 128 * 2 ** 20;
const [COLON, SPACE, RUN_MARK] = [0x3a, 0x20, 0x90];

/** Only text, such as mail headers, may come before it. Else it is a member of some archive. */
export function binHexNoticeOffset(bytes: Uint8Array): number | undefined {
  const offset = findSignature(cutAtNul(bytes), NOTICE);
  return offset < 0 ? undefined : offset;
}

/** The offset after the colon that opens a line below the notice, if this is BinHex at all. */
export function findBinHexPayload(bytes: Uint8Array): number | undefined {
  const notice = binHexNoticeOffset(bytes);
  if (notice === undefined) return undefined;
  const colon = /[\r\n][ \t]*:/.exec(decodeLatin1(bytes.subarray(notice, notice + 4096)));
  return colon ? notice + colon.index + colon[0].length : undefined;
}

/** The start of the data fork, as far as the start of the file shows it. */
export function peekIntoBinHex(head: Uint8Array): Uint8Array {
  const offset = findBinHexPayload(head);
  const opening = new Uint8Array(256);
  if (offset) attempt(() => expandRuns(decodeDigits(new ByteReader(head, {}), offset), opening));
  return opening.subarray(opening[0]! + 22);
}

function decodePayload(file: ByteReader, payloadOffset: number): ByteReader {
  const origin = { file: file.origin.file, structure: 'decoded BinHex' };
  const packed = decodeDigits(file, payloadOffset);
  const length = expandRuns(packed);
  checkLimit('fileBytes', length, origin, MOST_BYTES);
  const reader = new ByteReader(new Uint8Array(length), origin, 'big');
  expandRuns(packed, reader.data);
  return reader;
}

export function readBinHex(file: ByteReader, payloadOffset: number, report: Reporter) {
  const reader = decodePayload(file, payloadOffset);
  const checkedPart = (partLength: number, structure: string) => {
    const part = reader.take(partLength, structure);
    const [stored, actual] = [reader.u16(), crc16(part.data)];
    if (stored !== actual) {
      const message = `Expected the checksum ${hex(stored, 4)}, but found ${hex(actual, 4)}.`;
      const hint = 'It is read as it is. If the result looks wrong, download the file again.';
      report.warn('damaged', message, part.place(0), hint);
    }
    return part;
  };
  const header = checkedPart((reader.data[0] ?? 0) + 20, 'BinHex header');
  const name = decodeMacRoman(header.bytes(header.u8()));
  const [type, creator] = [header.skip(1).tag(), header.tag()];
  const [dataBytes, forkBytes] = [header.skip(2).u32(), header.u32()];
  const dataFork = checkedPart(dataBytes, 'data fork');
  const resourceFork = checkedPart(forkBytes, 'resource fork');
  return { container: 'binhex4', name, type, creator, dataFork, resourceFork } as const;
}

/** Six bits for each character, up to the closing colon. */
function decodeDigits(file: ByteReader, start: number): Uint8Array {
  const text = file.data;
  const bytes = new Uint8Array(Math.ceil(((text.length - start) * 3) / 4));
  let [length, bits, bitCount] = [0, 0, 0];
  for (let offset = start; offset < text.length && text[offset] !== COLON; offset++) {
    const code = text[offset]!;
    if (code <= SPACE) continue;
    const digit = DIGITS[code]!;
    if (digit < 0) file.fail('a character of BinHex', `the byte ${hex(code, 2)}`, offset);
    bits = (bits << 6) | digit;
    bitCount += 6;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes[length++] = bits >> bitCount;
  }
  return bytes.subarray(0, length);
}

/** Gives the expanded length, and fills as much of it as `output` has room for. */
export function expandRuns(packed: Uint8Array, output: Uint8Array = new Uint8Array()): number {
  let length = 0;
  for (let offset = 0; offset < packed.length; ) {
    const found = packed.indexOf(RUN_MARK, offset);
    const mark = found < 0 ? packed.length : found;
    // A run of 0 stands for the mark itself.
    const run = found < 0 ? 1 : (packed[mark + 1] ?? 0);
    const plain = mark - offset + (run === 0 ? 1 : 0);
    const fitting = Math.min(plain, output.length - length);
    if (fitting > 0) output.set(packed.subarray(offset, offset + fitting), length);
    length += plain;
    if (run > 1) {
      if (length < output.length) output.fill(output[length - 1] ?? 0, length, length + run - 1);
      length += run - 1;
    }
    offset = mark + 2;
  }
  return length;
}

/** The file with one fork replaced. All of it is encoded anew, between the same text and line ends. */
export function rewriteBinHex(file: ByteReader, part: 'data' | 'resource', bytes: Uint8Array) {
  const start = findBinHexPayload(file.data)!;
  const old = decodePayload(file, start);
  const header = Uint8Array.from(old.bytes(old.data[0]! + 20));
  const view = new DataView(header.buffer, header.length - 8);
  const forks = [0, 4].map((at) => old.skip(2).bytes(view.getUint32(at)));
  const index = part === 'data' ? 0 : 1;
  forks[index] = bytes;
  view.setUint32(4 * index, bytes.length);
  const checked = [header, ...forks].flatMap((each) => {
    const crc = crc16(each);
    return [each, Uint8Array.of(crc >> 8, crc)];
  });

  const lineEnd = /(\r\n|\r|\n)[ \t]*:$/.exec(decodeLatin1(file.data.subarray(0, start)))![1]!;
  const packed = packRuns(joinBytes(checked), shortestRunIn(decodeDigits(file, start)));
  const lines = `:${encodeDigits(packed)}:`.match(/.{1,64}/g)!;
  const end = file.data.indexOf(COLON, start) + 1 || file.length;
  const text = encodeLatin1(lines.join(lineEnd));
  return joinBytes([file.data.subarray(0, start - 1), text, file.data.subarray(end)]);
}

/** Encoders differ in this. Following the first one lets an edit and its reverse give the same text. */
function shortestRunIn(packed: Uint8Array): number {
  let shortest = 4;
  for (let at = packed.indexOf(RUN_MARK); at >= 0; at = packed.indexOf(RUN_MARK, at + 2))
    if (packed[at + 1]! > 1) shortest = Math.min(shortest, packed[at + 1]!);
  return shortest;
}

function packRuns(bytes: Uint8Array, shortest: number): number[] {
  const packed: number[] = [];
  for (let at = 0; at < bytes.length; ) {
    const byte = bytes[at]!;
    let run = 1;
    // Decoders disagree about a run of the mark itself.
    while (byte !== RUN_MARK && run < 255 && bytes[at + run] === byte) run++;
    if (run < shortest) run = 1;
    packed.push(byte);
    if (byte === RUN_MARK) packed.push(0);
    if (run > 1) packed.push(RUN_MARK, run);
    at += run;
  }
  return packed;
}

function encodeDigits(bytes: readonly number[]): string {
  let text = '';
  for (let bit = 0; bit < 8 * bytes.length; bit += 6) {
    const pair = (bytes[bit >> 3]! << 8) | (bytes[(bit >> 3) + 1] ?? 0);
    text += ALPHABET[(pair >> (10 - (bit & 7))) & 63];
  }
  return text;
}
