// Expands every mission of a BIGF archive with qfs-compression, and does nothing more.
const { readFileSync } = require('node:fs');
const { decompress } = require('qfs-compression');

const archive = readFileSync(process.argv[2]);
let at = 16;
for (let left = archive.readUInt32BE(8); left > 0; left--) {
  const [offset, size] = [archive.readUInt32BE(at), archive.readUInt32BE(at + 4)];
  const end = archive.indexOf(0, at + 8);
  const isMission = /\.dte$/i.test(archive.toString('latin1', at + 8, end));
  if (isMission) decompress(archive.subarray(offset, offset + size));
  at = end + 1;
}
