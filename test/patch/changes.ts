// Every small change that can be made to the JSON of an export.

export interface Change {
  /** The kind of part and the value, as in `object npc: lock.dc`. */
  name: string;
  /** From the root of the document. */
  path: (string | number)[];
  value: unknown;
}

function otherThan(value, type?) {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return type === 'object' ? 0 : value + 1;
  if (/^#[\da-f]{6,8}$/.test(value)) return value.replace(/.$/, (last) => (last === '1' ? 2 : 1));
  return /\d/.test(value) ? value.replace(/\d+/, (digits) => Number(digits) + 1) : `${value}x`;
}

/** Of a list, the first item stands for all. */
function* leavesOf(value, name, path, type?): Generator<Change> {
  if (!value || typeof value !== 'object') yield { name, path, value: otherThan(value, type) };
  else
    for (const key of Array.isArray(value) ? Object.keys(value).slice(0, 1) : Object.keys(value))
      yield* leavesOf(value[key], `${name}.${key}`, [...path, key]);
}

function* changesOfProperties({ properties = [] }, path): Generator<Change> {
  const at = [...path, 'properties'];
  if (!Array.isArray(properties)) {
    yield* leavesOf(properties, 'properties', at);
    for (const name of Object.keys(properties))
      yield { name: `no ${name}`, path: [...at, name], value: undefined };
    return yield { name: 'a new property', path: [...at, 'mine'], value: 1 };
  }
  for (const [index, { name, type, value }] of properties.entries()) {
    yield* leavesOf(value, name, [...at, index, 'value'], type);
    yield { name: `no ${name}`, path: at, value: properties.toSpliced(index, 1) };
  }
  const mine = { name: 'mine', type: 'int', value: 1 };
  yield { name: 'a new property', path: at, value: [...properties, mine] };
}

/** The lists that hold parts, in Tiled's JSON and in a `level.json`, and what names a part's kind. */
const PARTS = {
  areas: () => 'area',
  layers: ({ type, kind, name }) => `layer ${type ?? kind} ${name.replace(/ \d+$/, '')}`,
  entities: (entity) => `entity ${entity.class}`,
  objects: ({ type }) => `object ${type}`,
  tilesets: ({ name }) => `tileset ${name}`,
  tiles: () => 'tile',
};

export function* changesOf(part, kind, path = []): Generator<Change> {
  const ofKind = (change) => ({ ...change, name: `${kind}: ${change.name}` });
  for (const change of changesOfProperties(part, path)) yield ofKind(change);
  for (const [key, value] of Object.entries(part)) {
    if (Object.hasOwn(PARTS, key)) {
      for (const [index, each] of value.entries())
        yield* changesOf(each, PARTS[key](each), [...path, key, index]);
    } else if (key !== 'properties') {
      for (const change of leavesOf(value, `@${key}`, [...path, key])) yield ofKind(change);
    }
  }
}

export function changed(text: string, { path, value }: Change): string {
  const root = JSON.parse(text);
  path.slice(0, -1).reduce((part, key) => part[key], root)[path.at(-1)] = value;
  return JSON.stringify(root);
}
