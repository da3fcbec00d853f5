// The way back from the class properties in which a plan shows what a flat entity has no field for.
import { isRecord, type TiledProperty } from '@levelport/core/formats/tiled';
import { isAlike } from '../restore/edits.js';

type Members = Map<string, TiledProperty['value']>;

const AXES = ['x', 'y', 'z'];

const joined = (name: string, key: string) =>
  name ? name + key[0]!.toUpperCase() + key.slice(1) : key;

/** Takes out of `members` those that it uses. */
function revise(
  name: string,
  value: unknown,
  members: Members,
  lose: (member: string) => void,
): unknown {
  if (isRecord(value)) {
    const parts = Object.entries(value).map(([key, part]) => [
      key,
      revise(joined(name, key), part, members, lose),
    ]);
    return Object.fromEntries(parts);
  }
  if (!Array.isArray(value)) {
    const found = members.get(name);
    if (typeof found !== typeof value) return value;
    members.delete(name);
    return isAlike(value, found) ? value : found;
  }
  if (name === 'stops') {
    return value.map((stop, at) => {
      const found = members.get(`stop${at + 1}`);
      members.delete(`stop${at + 1}`);
      return Array.isArray(found) ? withMembers(stop, found, lose) : stop;
    });
  }
  if (typeof value[0] === 'number')
    return value.map((part, at) =>
      at < 3 ? revise(joined(name, AXES[at]!), part, members, lose) : part,
    );
  const words = String(revise(name, value.join(','), members, lose));
  return words.split(',').flatMap((word) => word.trim() || []);
}

/** A fact with the edits that were made to its members. */
export function withMembers<Fact extends object>(
  fact: Fact,
  found: readonly TiledProperty[],
  lose: (member: string) => void,
): Fact {
  const members: Members = new Map(found.map(({ name, value }) => [name, value]));
  const revised = revise('', fact, members, lose) as Fact;
  for (const [name, value] of members) {
    const isWhole =
      ['number', 'boolean'].includes(typeof value) && !/[XYZ]$/.test(name) && !(name in fact);
    if (isWhole) Object.assign(revised, { [name]: value });
    else lose(name);
  }
  return revised;
}
