// What kind of image a file is, and where its volumes start.
import { extensionOf, hasSignature, joinBytes, storedContents, TreeFile } from '@levelport/core';

export interface Volume {
  kind: 'HFS' | 'HFS+' | 'MFS' | 'ISO 9660';
  start: number;
  /** Of its partition. */
  name?: string;
}

const EXTENSIONS = new Set('.iso .toast .cdr .img .image .dsk .hfs .hfv .hda .dmg'.split(' '));
const DISK_COPY_HEADER_BYTES = 84;
const MOST_PARTITIONS = 64;
const RAW = { sync: `\0${'\xff'.repeat(10)}\0`, sectorBytes: 2352, dataBytes: 2048 };

const isDiskCopy = (head: Uint8Array) =>
  head[0]! < 64 && hasSignature(head, '\x01\0', 82) && hasSignature(head, '\0', 67);

/** A volume's signature lies past the head, and may cost an unpacking. This spares most files it. */
export function mayBeImage({ name, size }: TreeFile, head: Uint8Array): boolean {
  if (size < 2048) return false;
  if (EXTENSIONS.has(extensionOf(name)) || isDiskCopy(head)) return true;
  const starts = [RAW.sync, 'LK', 'ER'];
  const isBlank = size % 512 === 0 && head.subarray(0, 256).every((byte) => byte === 0);
  return isBlank || starts.some((start) => hasSignature(head, start));
}

/** A `.bin` of a CD has each sector's header and error codes too. This is the data alone. */
export function withoutRawSectors(file: TreeFile, head: Uint8Array): TreeFile {
  if (!hasSignature(head, RAW.sync)) return file;
  const { sectorBytes, dataBytes } = RAW;
  const dataAt = head[15] === 2 ? 24 : 16;
  async function readRange(offset: number, length: number) {
    const first = Math.floor(offset / dataBytes);
    const count = Math.ceil((offset + length) / dataBytes) - first;
    const raw = await storedContents(
      file,
      first * sectorBytes,
      count * sectorBytes,
      'sectors',
    ).read();
    const sectors = Array.from({ length: count }, (_, index) =>
      raw.subarray(index * sectorBytes + dataAt, index * sectorBytes + dataAt + dataBytes),
    );
    return joinBytes(sectors).subarray(offset % dataBytes, (offset % dataBytes) + length);
  }
  const size = Math.floor(file.size / sectorBytes) * dataBytes;
  return new TreeFile(file, file.parent, { size, read: () => readRange(0, size), readRange });
}

async function macVolumeAt(image: TreeFile, start: number, name?: string): Promise<Volume[]> {
  const header = await image.readRange(start + 1024, 128);
  // The size of an allocation block is a multiple of 512.
  const isSound = header[23] === 0 && header[22]! % 2 === 0;
  if (hasSignature(header, 'BD') && isSound)
    return [{ kind: hasSignature(header, 'H+', 124) ? 'HFS+' : 'HFS', start, name }];
  if (hasSignature(header, '\xd2\xd7') && isSound) return [{ kind: 'MFS', start, name }];
  const isPlus = hasSignature(header, 'H+\0\x04') || hasSignature(header, 'HX\0\x05');
  return isPlus ? [{ kind: 'HFS+', start, name }] : [];
}

/** Entries are as large as the map's blocks: 512 bytes, or 2,048 on some CDs. */
async function partitionsOf(image: TreeFile, blockBytes: number): Promise<Volume[]> {
  const volumes = new Map<number, Volume[]>();
  for (let index = 1; index <= MOST_PARTITIONS; index++) {
    const entry = await image.rangeReader(index * blockBytes, 80, 'partition map', 'big');
    if (entry.length < 80 || !hasSignature(entry.data, 'PM')) break;
    const [count, start] = [entry.seek(4).u32(), entry.u32() * blockBytes];
    const [name, type] = [entry.seek(16).text(32), entry.text(32)];
    if (type.startsWith('Apple_HFS')) volumes.set(start, await macVolumeAt(image, start, name));
    if (index >= count) break;
  }
  return [...volumes.values()].flat();
}

export async function volumesOf(image: TreeFile): Promise<Volume[]> {
  const head = await image.readRange(0, DISK_COPY_HEADER_BYTES);
  let volumes = await macVolumeAt(image, isDiskCopy(head) ? DISK_COPY_HEADER_BYTES : 0);
  for (const blockBytes of [512, 2048])
    if (volumes.length === 0) volumes = await partitionsOf(image, blockBytes);
  const isIso = hasSignature(await image.readRange(0x8001, 5), 'CD001');
  return isIso ? [...volumes, { kind: 'ISO 9660', start: 0 }] : volumes;
}
