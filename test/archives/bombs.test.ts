import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { constants, crc32, deflateRawSync } from 'node:zlib';
import { buildRar } from '../builders/archives/rar.js';
import { packWith7Zip } from '../builders/archives/seven-zip.js';
import { buildZipOf } from '../builders/archives/zip-members.js';
import { ByteWriter } from '../builders/byte-writer.js';
import { buildZip } from '../builders/zip.js';
import { CLI } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';

const PEAK_MEMORY = fileURLToPath(new URL('../../bench/peak-memory.cjs', import.meta.url));
const MIB = 2 ** 20;
const VAST = 4000 * MIB;
const ZEROS = new Uint8Array(MIB);

/** Flushed blocks stand alone, so repeating one packs any number of zeros at no cost. */
function deflatedZeros(mebibytes) {
  const block = deflateRawSync(ZEROS, { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([...Array(mebibytes).fill(block), deflateRawSync('')]);
}

/** A Zstandard frame of blocks that each repeat one byte 128 KiB times. */
function zstandardZeros(mebibytes) {
  const blocks = Array(mebibytes * 8).fill([0x02, 0x00, 0x10, 0]);
  return Uint8Array.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, ...blocks.flat(), 1, 0, 0]);
}

/** Packing a real one takes long, so a small one's directory is made to state a vast size. */
async function vastSevenZip() {
  const size = 2 ** 21;
  const packed = Buffer.from(
    await packWith7Zip({ a: new Uint8Array(size) }, '-t7z', '-mx1', '-mhc=off'),
  );
  const start = 32 + packed.readUInt32LE(12);
  const at = packed.indexOf(Buffer.from([0xe0, 0, 0, 0x20]), start);
  const vast = new ByteWriter().u8(0xff).u64(VAST).finish();
  const bytes = Buffer.concat([packed.subarray(0, at), vast, packed.subarray(at + 4)]);
  bytes.writeUInt32LE(bytes.length - start, 20);
  bytes.writeUInt32LE(crc32(bytes.subarray(start)), 28);
  bytes.writeUInt32LE(crc32(bytes.subarray(12, 32)), 8);
  return bytes;
}

/** The method and packed bytes of a zip's first member. */
function firstMember(zip) {
  const bytes = Buffer.from(zip);
  const start = 30 + bytes.readUInt16LE(26) + bytes.readUInt16LE(28);
  const packed = bytes.subarray(start, start + bytes.readUInt32LE(18));
  return { method: bytes.readUInt16LE(8), flags: bytes.readUInt16LE(6), packed };
}

async function packedZerosByCodec() {
  const few = ZEROS.subarray(0, 50_000);
  const codecs = {
    deflate: { method: 8, packed: deflatedZeros(4000) },
    zstandard: { method: 93, packed: zstandardZeros(4000) },
    shrink: firstMember(buildZipOf([{ name: 'a', contents: few, method: 1 }])),
    implode: firstMember(buildZipOf([{ name: 'a', contents: few, method: 6 }])),
  };
  for (const name of ['Deflate64', 'BZip2', 'LZMA', 'PPMd', 'xz']) {
    codecs[name] = firstMember(await packWith7Zip({ a: ZEROS }, '-tzip', `-mm=${name}`));
  }
  return Object.entries(codecs);
}

const packedZeros = await packedZerosByCodec();

/** Runs a command on the files, and gives each one's errors. It must end soon and stay small. */
function refusals(command, files) {
  const args = ['--require', PEAK_MEMORY, CLI, command, tempFolder(files), '--json'];
  const stdio = ['ignore', 'pipe', 'pipe', 'pipe'];
  const { status, output } = spawnSync(process.execPath, args, { stdio, timeout: 30_000 });
  expect(status).toBe(1);
  expect(Number(output[3]) * 1024).toBeLessThan(500 * MIB);
  const { levels = [], ...result } = JSON.parse(output[1]);
  const diagnostics = [result, ...levels].flatMap((each) => each.diagnostics);
  return Object.keys(files).map((name) => {
    const own = diagnostics.filter(
      ({ severity, place }) => severity === 'error' && place.file?.includes(name),
    );
    return [name, own.map(({ code, message }) => `${code}: ${message}`).join()];
  });
}

test('a zip member that declares a vast size is refused in every codec, naming the limit', async () => {
  const zips = packedZeros.map(([codec, member]) => [
    `${codec}.zip`,
    buildZipOf([{ name: 'miss20.mis', size: VAST, ...member }]),
  ]);
  for (const [, said] of refusals('check', Object.fromEntries(zips))) {
    expect(said).toMatch(/^limit-exceeded: .* limit is/);
  }
});

test('a zip member that hides its size is stopped at the size it declares', async () => {
  const zips = packedZeros.map(([codec, member]) => [
    `${codec}.zip`,
    buildZipOf([{ name: 'miss20.mis', size: 5000, ...member }]),
  ]);
  for (const [name, said] of refusals('check', Object.fromEntries(zips))) {
    expect([name, said]).toEqual([name, expect.stringMatching(/^(limit-exceeded|damaged): /)]);
  }
});

test('bombs made of many members, of nesting, or for 7-Zip are refused', async () => {
  const member = { size: 300 * MIB, packed: deflatedZeros(300) };
  const twins = Array.from({ length: 999 }, (_, at) => ({
    ...member,
    name: `${at}.bsp`,
    offset: 0,
  }));
  let nested = buildZip({ 'a.bin': 'a' });
  for (let depth = 0; depth < 40; depth++) nested = buildZip({ 'next.zip': nested });
  let fanned = buildZip({ 'a.bin': 'a' });
  for (let depth = 0; depth < 6; depth++) {
    fanned = buildZip(
      Object.fromEntries(Array.from({ length: 16 }, (_, at) => [`${at}.zip`, fanned])),
    );
  }
  const said = refusals('list', {
    'fanned.zip': fanned,
    'overlapping.zip': buildZipOf([{ ...member, name: 'first.bsp' }, ...twins]),
    'many.zip': buildZipOf(['a.mis', 'b.mis'].map((name) => ({ ...member, name }))),
    'nested.zip': nested,
    'vast.rar': buildRar({ 'miss20.mis': 'a' }, { size: VAST }),
    'vast.7z': await vastSevenZip(),
  });
  for (const [, message] of said) expect(message).toMatch(/^limit-exceeded: .* limit is/);
});

test('texts of countless parts are refused before they are parsed', () => {
  const map = (inside) =>
    `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">${inside}</map>`;
  const json = (inside) => `{"schemaVersion":1,"areas":[${inside}0]}`;
  const texts = {
    'tags.tmx': map('<a/>'.repeat(3e6)),
    'breaks.tmx': map('\r'.repeat(9e6)),
    'points.tmx': map(`<polygon points="${'0,0 '.repeat(3e6)}"/>`),
    'objects.tmx': map(`<objectgroup>${'<object/>'.repeat(3e5)}</objectgroup>`),
    'controls.tmj': `{"layers":"${'\x01'.repeat(1e6)}"}`,
    'records.json': json('{},'.repeat(3e6)),
    'strings.json': json('"",'.repeat(5e6)),
    'numbers.json': json('0,'.repeat(22e6)),
  };
  for (const [name, said] of refusals('check', texts)) {
    expect([name, said]).toEqual([name, expect.stringMatching(/^limit-exceeded: .* limit is/)]);
  }
});
