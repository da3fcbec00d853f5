/** Whether two JSON values say the same. The order of keys does not count, nor a float's last bits. */
export function isSame(a: unknown, b: unknown, tolerance = 1e-6): boolean {
  if (a === b) return true;
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) < tolerance;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index], tolerance));
  return Object.keys({ ...a, ...b }).every((key) =>
    isSame(ownValue(a, key), ownValue(b, key), tolerance),
  );
}

export const isExactlySame = (a: unknown, b: unknown) => isSame(a, b, 0);

export function isSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export const ownValue = (owner: unknown, key: string): unknown =>
  Object.hasOwn(Object(owner), key) ? Object(owner)[key] : undefined;
