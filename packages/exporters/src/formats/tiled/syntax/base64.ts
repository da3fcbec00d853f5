// Cells stay in Base64, and packed, where a layer's author had them so.
import { bytesOf } from '@levelport/core';
import { type TiledLayer, type TiledPart, toBase64Text } from '@levelport/core/formats/tiled';

/** A Zstandard frame of stored blocks. No library here writes packed ones. */
function zstandardFrame(bytes: Uint8Array): Uint8Array {
  const [start, longest] = [9, 2 ** 17];
  const blocks = Math.ceil(bytes.length / longest) || 1;
  const frame = new Uint8Array(start + 3 * blocks + bytes.length);
  frame.set([0x28, 0xb5, 0x2f, 0xfd, 0xa0]);
  new DataView(frame.buffer).setUint32(5, bytes.length, true);
  for (let index = 0; index < blocks; index++) {
    const block = bytes.subarray(index * longest, (index + 1) * longest);
    const at = start + index * (longest + 3);
    const header = (block.length << 3) | Number(index === blocks - 1);
    frame.set([header, header >> 8, header >> 16], at);
    frame.set(block, at + 3);
  }
  return frame;
}

const PACKERS = new Map<unknown, (bytes: Uint8Array) => Uint8Array | Promise<Uint8Array>>([
  ['zlib', async (bytes) => (await import('fflate')).zlibSync(bytes)],
  ['gzip', async (bytes) => (await import('fflate')).gzipSync(bytes, { mtime: 0 })],
  ['zstd', zstandardFrame],
]);

export function encodingOf({ tiled }: TiledPart): { encoding: string; compression?: string } {
  const { encoding, compression } = tiled?.fields ?? {};
  if (encoding !== 'base64') return { encoding: 'csv' };
  return { encoding, compression: PACKERS.has(compression) ? String(compression) : undefined };
}

/** Gives each chunk of such layers its text. */
export async function encodeChunks(layers: readonly TiledLayer[]): Promise<void> {
  for (const layer of layers) {
    if (layer.type === 'group') await encodeChunks(layer.layers);
    const { encoding, compression } = encodingOf(layer);
    if (layer.type !== 'tilelayer' || encoding !== 'base64') continue;
    for (const chunk of layer.chunks) {
      const bytes = bytesOf(chunk.data);
      chunk.base64 = toBase64Text((await PACKERS.get(compression)?.(bytes)) ?? bytes);
    }
  }
}
