/** Each member has a `name`, and `data` or a `kind` and `target`. */
export function buildTar(members) {
  const blocks = members.flatMap(({ name, data = '', kind = '0', target = '' }) => {
    const [header, bytes] = [Buffer.alloc(512), Buffer.from(data)];
    header.write(name);
    header.write(bytes.length.toString(8).padStart(11, '0'), 124);
    header.write(`        ${kind}${target}`, 148);
    header.write('ustar\x0000', 257);
    const sum = header.reduce((total, byte) => total + byte);
    header.write(`${sum.toString(8).padStart(6, '0')}\0`, 148);
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

/** One frame of one block that is stored as it is. */
export function inZstandard(bytes) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  header.writeUIntLE(bytes.length * 8 + 1, 6, 3);
  return Buffer.concat([header, bytes]);
}
