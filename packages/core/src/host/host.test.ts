import { constants, deflateRawSync, deflateSync, gzipSync, inflateRawSync } from 'node:zlib';
import { host as browser } from './browser.js';
import { host as node } from './node.js';

const DATA = Uint8Array.from({ length: 70_000 }, (_, at) => ((at * at) >> 9) % 23);
const PACKERS = { deflate: deflateRawSync, zlib: deflateSync, gzip: gzipSync };
const WRAPPERS = Object.keys(PACKERS);
const isData = (bytes) => Buffer.from(DATA).equals(bytes);

describe.each(Object.entries({ node, browser }))('the %s host', (_, host) => {
  test.each(WRAPPERS)('inflates %s up to a limit, and refuses a cut-off stream', (wrapper) => {
    const packed = PACKERS[wrapper](DATA);
    expect(isData(host.inflate(packed, wrapper, DATA.length))).toBe(true);
    expect(host.inflate(packed, wrapper, DATA.length - 1)).toBeUndefined();
    expect(host.inflate(PACKERS[wrapper](''), wrapper, 0)).toHaveLength(0);
    expect(() => host.inflate(packed.subarray(0, -2), wrapper, DATA.length)).toThrow();
    expect(() => host.inflate(new Uint8Array(), wrapper, DATA.length)).toThrow();
  });

  test.each(['zlib', 'gzip'])('checks the checksum of %s', (wrapper) => {
    const packed = PACKERS[wrapper](DATA);
    packed[packed.length - (wrapper === 'zlib' ? 1 : 5)] ^= 1;
    expect(() => host.inflate(packed, wrapper, DATA.length)).toThrow('incorrect data check');
  });

  test('stops a bomb at the limit, before the damage that follows', async () => {
    const zeros = deflateRawSync(new Uint8Array(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
    const bomb = Buffer.concat([zeros, Uint8Array.of(0xff)]);
    expect(host.inflate(bomb, 'deflate', 5000)).toBeUndefined();
    expect(await host.inflateAside(bomb, 5000)).toBeUndefined();
    await expect(host.inflateAside(bomb, 2 ** 21)).rejects.toThrow('invalid block type');
  });

  test('inflates the start of a stream as zlib does', () => {
    const start = deflateRawSync(DATA).subarray(0, 400);
    const expected = inflateRawSync(start, { finishFlush: constants.Z_SYNC_FLUSH });
    expect(expected.length).toBeGreaterThan(400);
    expect(expected.equals(host.inflateStart(start))).toBe(true);
  });

  test('deflates to blocks that can be joined', async () => {
    const parts = [DATA.subarray(0, 30_000), DATA.subarray(30_000)];
    const blocks = await Promise.all(parts.map(host.deflateBlocks));
    expect(isData(inflateRawSync(Buffer.concat([...blocks, Uint8Array.of(3, 0)])))).toBe(true);
  });
});

test('both hosts pack to the same bytes, as digests of PNGs are written down', async () => {
  expect(await browser.deflateBlocks(DATA)).toEqual(await node.deflateBlocks(DATA));
});

test('both hosts give the same checksums and digests', () => {
  const sumsOf = (host) => [
    host.crc32(DATA),
    host.crc32(new Uint8Array()),
    host.digest('sha1', 'Застава'),
    host.digest('sha256', DATA),
  ];
  expect(sumsOf(browser)).toEqual(sumsOf(node));
});
