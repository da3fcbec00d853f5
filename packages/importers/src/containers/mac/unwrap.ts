import { ByteReader, type Reporter } from '@levelport/core';
import { readAppleSingle } from './apple-single.js';
import { findBinHexPayload, readBinHex } from './binhex.js';
import type { MacFile } from './mac-file.js';
import { readMacBinary } from './macbinary.js';
import { isResourceFork } from './resource-fork.js';
import { appleSingleForm, macBinaryVersion } from './signatures.js';

/** Tells the container by its content. Gives `undefined` for bytes that are in none. */
export function unwrapMacFile({ data, origin }: ByteReader, report: Reporter): MacFile | undefined {
  const single = appleSingleForm(data);
  const file = new ByteReader(data, origin, single?.byteOrder ?? 'big');
  if (single) return readAppleSingle(file, single.double);
  if (isResourceFork(file)) return { container: 'raw', resourceFork: file };
  const version = macBinaryVersion(data, data.length);
  if (version) return readMacBinary(file, version);
  const payloadOffset = findBinHexPayload(data);
  return payloadOffset === undefined ? undefined : readBinHex(file, payloadOffset, report);
}
