// HFS Plus, as in Apple's Technical Note TN1150.
const BLOCK_BYTES = 512;
const [CATALOGUE_BLOCK, FORK_BLOCK] = [3, 5];
const [ROOT_ID, FILE_ID] = [2, 16];

function describeFork(record, at, size, firstBlock) {
  const blocks = Math.ceil(size / BLOCK_BYTES);
  record.writeUInt32BE(size, at + 4);
  record.writeUInt32BE(blocks, at + 12);
  record.writeUInt32BE(firstBlock, at + 16);
  record.writeUInt32BE(blocks, at + 20);
}

function keyed(parent, name, kind, id, length) {
  const [key, record] = [Buffer.alloc(8), Buffer.alloc(length)];
  key.writeUInt16BE(6 + 2 * name.length);
  key.writeUInt32BE(parent, 2);
  key.writeUInt16BE(name.length, 6);
  record.writeUInt16BE(kind);
  record.writeUInt32BE(id, 8);
  return Buffer.concat([key, Buffer.from(name, 'utf16le').swap16(), record]);
}

function node(kind, records) {
  const bytes = Buffer.alloc(BLOCK_BYTES);
  bytes.writeInt8(kind, 8);
  bytes.writeUInt16BE(records.length, 10);
  let at = 14;
  [...records, Buffer.alloc(0)].forEach((record, index) => {
    bytes.writeUInt16BE(at, BLOCK_BYTES - 2 - 2 * index);
    at += record.copy(bytes, at);
  });
  return bytes;
}

/** A volume of one file, which has only a resource fork. */
export function buildHfsPlus(name, fork) {
  const file = keyed(ROOT_ID, name, 2, FILE_ID, 248);
  describeFork(file, file.length - 80, fork.length, FORK_BLOCK);
  // The depth, and then the root, the count of records, the first and last leaf, and the nodes.
  const tree = Buffer.alloc(106);
  tree.writeUInt16BE(1);
  for (const [index, value] of [1, 2, 1, 1].entries()) tree.writeUInt32BE(value, 2 + 4 * index);
  tree.writeUInt16BE(BLOCK_BYTES, 18);
  tree.writeUInt32BE(2, 22);

  const blocks = FORK_BLOCK + Math.ceil(fork.length / BLOCK_BYTES) + 2;
  const volume = Buffer.alloc(blocks * BLOCK_BYTES);
  volume.write('H+\0\x04', 1024);
  for (const [index, value] of [1, 0, BLOCK_BYTES, blocks].entries())
    volume.writeUInt32BE(value, 1024 + 32 + 4 * index);
  describeFork(volume, 1024 + 272, 2 * BLOCK_BYTES, CATALOGUE_BLOCK);
  const leaf = node(-1, [keyed(1, 'Disk', 1, ROOT_ID, 88), file]);
  volume.set(Buffer.concat([node(1, [tree]), leaf, fork]), CATALOGUE_BLOCK * BLOCK_BYTES);
  return volume;
}
