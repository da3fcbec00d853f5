/** Sixteen bytes of a Windows GUID, whose first three groups are little-endian, in lower case. */
export function formatGuid(bytes: Uint8Array): string {
  const inOrder = Buffer.from(bytes);
  inOrder.subarray(0, 4).swap32();
  inOrder.subarray(4, 8).swap16();
  return inOrder.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
