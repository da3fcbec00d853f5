import { isExactlySame } from '@levelport/core';
import { isRecord } from '@levelport/core/formats/tiled';

/**
 * Joins two edited copies of `before`, member by member.
 * @param onClash Hears of each member that they changed in different ways. The later wins it.
 */
export function mergeEdits<Value>(
  before: Value,
  earlier: Value,
  later: Value,
  onClash: (path: string[]) => void,
): Value {
  if (isExactlySame(before, later) || isExactlySame(earlier, later)) return earlier;
  if (isExactlySame(before, earlier)) return later;
  if (!isRecord(earlier) || !isRecord(later)) {
    onClash([]);
    return later;
  }
  const [was, first, second] = [before, earlier, later].map(
    (each) => new Map(Object.entries(isRecord(each) ? each : {})),
  );
  const members = Object.keys({ ...earlier, ...later }).map((name) => [
    name,
    mergeEdits(was!.get(name), first!.get(name), second!.get(name), (path) =>
      onClash([name, ...path]),
    ),
  ]);
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}
