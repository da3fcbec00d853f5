import { asBuffer, type ByteReader, hasSignature, type TreeFile } from '@levelport/core';

export interface DirectoryPlace {
  offset: number;
  length: number;
  /** Bytes put before the archive, such as a self-extractor, that its offsets do not count. */
  shift: number;
}

const END_RECORD_BYTES = 22;
const ZIP64_LOCATOR_BYTES = 20;
const ZIP64_RECORD_BYTES = 56;
/** Most archives end with the record. A comment, or what old transfers appended, may follow it. */
const REACHES = [END_RECORD_BYTES, 2 ** 20];
const MOST_CANDIDATES = 16;

const hasSignatureAt = async (file: TreeFile, signature: string, offset: number) =>
  hasSignature(await file.readRange(offset, signature.length), signature);

async function readZip64Record(file: TreeFile, endOffset: number): Promise<ByteReader | undefined> {
  const locatorOffset = endOffset - ZIP64_LOCATOR_BYTES;
  const locator = await file.rangeReader(locatorOffset, ZIP64_LOCATOR_BYTES, 'Zip64 locator');
  if (!hasSignature(locator.data, 'PK\x06\x07')) return undefined;
  for (const offset of [Number(locator.seek(8).u64()), locatorOffset - ZIP64_RECORD_BYTES]) {
    const record = await file.rangeReader(offset, ZIP64_RECORD_BYTES, 'Zip64 end record');
    if (hasSignature(record.data, 'PK\x06\x06')) return record;
  }
  return undefined;
}

/** Gives `undefined` if no directory is where the record says: then it only looked like one. */
async function followRecord(file: TreeFile, record: ByteReader) {
  let end = record.place(0).offset!;
  let [length, stated] = [record.seek(12).u32(), record.u32()];
  if (length === 0) return stated === end ? { offset: end, length, shift: 0 } : undefined;
  if (await hasSignatureAt(file, 'PK\x01\x02', stated)) {
    if (stated + length <= end) return { offset: stated, length, shift: 0 };
  }
  const zip64 = await readZip64Record(file, end);
  if (zip64) {
    end = zip64.place(0).offset!;
    [length, stated] = [Number(zip64.seek(40).u64()), Number(zip64.u64())];
  }
  const offset = end - length;
  const isThere = await hasSignatureAt(file, 'PK\x01\x02', offset);
  return isThere ? { offset, length, shift: offset - stated } : undefined;
}

/** Finds the directory from the archive's end. */
export async function findDirectory(file: TreeFile): Promise<DirectoryPlace | undefined> {
  for (const reach of REACHES) {
    const tail = await file.rangeReader(Math.max(0, file.size - reach), reach, 'end record');
    const bytes = asBuffer(tail.data);
    let at = tail.length - END_RECORD_BYTES;
    for (let tries = 0; at >= 0 && tries < MOST_CANDIDATES; tries++, at--) {
      at = bytes.lastIndexOf('PK\x05\x06', at, 'latin1');
      const place = at >= 0 && (await followRecord(file, tail.slice(at, END_RECORD_BYTES)));
      if (place) return place;
    }
  }
  return undefined;
}
