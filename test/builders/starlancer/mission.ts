import { assemble, CONDITIONS, leave } from './code.js';

export const KINDS = { sun: 988, point: 995, curvePoint: 996, waypoint: 997, navPoint: 999 };
export const ANY_PLAYER = 0x2000;

const NONE = 0xffff;
const SECTION_COUNT = 27;
const OBJECT_TABLES = ['ships', 'groups', 'squads'];
const WRITERS = {
  u8: 'writeUInt8',
  u16: 'writeUInt16LE',
  i16: 'writeInt16LE',
  u32: 'writeUInt32LE',
};

/** @param fields Each is an offset, a type and a value. A list is three floats. */
function record(size, fields) {
  const bytes = Buffer.alloc(size);
  for (const [at, type, value] of fields) {
    if (type === 'f32')
      for (const [axis, part] of [value].flat().entries()) bytes.writeFloatLE(part, at + 4 * axis);
    else bytes[WRITERS[type]](type === 'u32' ? value >>> 0 : value, at);
  }
  return bytes;
}

/**
 * A mission image, as tight as it can be. Records name each other by their `name`, or by a number
 * that is stored as it is. `code` is a list of statements, which `rawCode` is without the return.
 */
export function buildMission(plan) {
  const mission = {
    ships: [],
    groups: [],
    squads: [],
    formations: [],
    curves: [],
    triggers: [],
    parts: [],
    globals: [],
    ...plan,
  };
  let pool = '';
  const nameOf = ({ name }) => {
    if (name === undefined) return NONE;
    pool += `${name}\0`;
    return pool.length - name.length - 1;
  };
  const indexOf = (table, key, none = NONE) => {
    if (typeof key !== 'string') return key ?? none;
    const index = mission[table].findIndex(({ name }) => name === key);
    if (index < 0) throw new Error(`There is no "${key}" among the ${table}.`);
    return index;
  };
  // Object ids are unrelated to indices, and have gaps.
  const objects = OBJECT_TABLES.flatMap((table, kind) =>
    mission[table].map((item) => ({ item, kind })),
  ).toReversed();
  const ids = new Map(
    objects.flatMap(({ item }, index) => [
      [item, 2 * index + 1],
      [item.name ?? item, 2 * index + 1],
    ]),
  );
  const idOf = (key) => ids.get(key) ?? key;

  const blocks = [];
  let scriptBytes = 0;
  const blockOf = ({ code, rawCode = code && [...code, leave()], codeAt = NONE }) => {
    if (!rawCode) return { at: codeAt, halfwords: 0 };
    blocks.push(assemble(rawCode, indexOf));
    const [at, halfwords] = [scriptBytes / 2, blocks.at(-1).length / 2];
    scriptBytes += 2 * halfwords;
    return { at, halfwords };
  };
  const ownerOf = ({ subject }) => idOf(subject) ?? Infinity;
  const triggers = mission.triggers.toSorted((a, b) => ownerOf(a) - ownerOf(b) || 0);
  const members = mission.squads.flatMap((squad, index) =>
    squad.members.map((member) => [index, ...[member].flat()]),
  );
  const points = mission.formations.flatMap((formation, index) =>
    formation.points.map((point) => [index, point]),
  );
  const firstOf = (list, owner) => list.findIndex(([index]) => index === owner);
  const helpers = { nameOf, indexOf, idOf };

  const sections = {
    2: mission.globals.map((item) =>
      record(12, [
        [0, 'u16', nameOf(item)],
        [4, 'u32', item.value ?? 0],
      ]),
    ),
    3: mission.ships.map((ship) => shipRecord(ship, helpers)),
    4: mission.groups.map((item) =>
      record(20, [
        [0, 'u16', idOf(item)],
        [4, 'u16', nameOf(item)],
        [8, 'u8', item.wing ?? 0xff],
        [16, 'u32', 0xff19ffff],
      ]),
    ),
    5: triggers.map((trigger) => triggerRecord(trigger, blockOf(trigger), helpers)),
    7: Array.from({ length: 2 * objects.length }, (_, id) => {
      const owned = triggers.filter((trigger) => ownerOf(trigger) === id);
      const first = owned.length > 0 ? triggers.indexOf(owned[0]) : NONE;
      return record(8, [
        [0, 'u8', objects[id >> 1].kind],
        [1, 'u8', owned.length],
        [2, 'u16', first],
      ]);
    }),
    8: mission.parts.map((part) => {
      const { at, halfwords } = blockOf(part);
      const flags = [
        [0x0c, 'u8', part.atStart ? 1 : 0],
        [0x0d, 'u8', part.arguments ?? 0],
      ];
      return record(28, [
        [0, 'u16', nameOf(part)],
        [0x0a, 'u16', at],
        ...flags,
        [0x10, 'u16', halfwords],
      ]);
    }),
    12: mission.squads.map((item, index) =>
      record(12, [
        [0, 'u16', idOf(item)],
        [4, 'u16', nameOf(item)],
        [8, 'u32', firstOf(members, index)],
      ]),
    ),
    13: members.map(([squad, member, component = 0xff]) =>
      record(12, [
        [0, 'u16', idOf(member)],
        [4, 'u16', squad],
        [8, 'u8', component],
      ]),
    ),
    14: mission.formations.map((item, index) =>
      record(8, [
        [0, 'u16', nameOf(item)],
        [4, 'u32', firstOf(points, index)],
      ]),
    ),
    15: points.map(([formation, point]) =>
      record(16, [
        [0, 'u16', formation],
        [4, 'f32', point],
      ]),
    ),
    16: mission.curves.map((curve) => curveRecord(curve, mission.ships, helpers)),
  };
  const counted = Object.entries(sections).map(([index, records]) => [
    index,
    [records.length, Buffer.concat(records)],
  ]);
  return layOut({
    ...Object.fromEntries(counted),
    0: [pool.length, Buffer.from(pool, 'latin1')],
    6: [scriptBytes / 2, Buffer.concat(blocks)],
    ...(mission.name && { 21: nameSection(mission.name) }),
    ...mission.sections,
  });
}

function shipRecord(ship, { nameOf, indexOf, idOf }) {
  return record(76, [
    [0x00, 'u32', idOf(ship)],
    [0x04, 'u16', nameOf(ship)],
    [0x14, 'u8', indexOf('groups', ship.group, 0xff)],
    [0x15, 'u8', ship.pilot ?? 0xff],
    [0x18, 'u16', ship.kind ?? 0],
    [0x1c, 'f32', ship.at ?? [0, 0, 0]],
    [0x28, 'u16', ship.launchFrom ?? NONE],
    [0x2b, 'u8', ship.gate ?? 0xff],
    [0x2e, 'i16', ship.yaw ?? 0],
    [0x34, 'u32', ship.formationPoint ?? -1],
    [0x3a, 'i16', ship.pitch ?? 0],
    [0x40, 'i16', ship.cue?.[0] ?? -1],
    [0x44, 'f32', ship.cue?.[1] ?? 0],
    [0x4a, 'i16', ship.roll ?? 0],
  ]);
}

function triggerRecord(
  { on, repeat = 0, firings = 0, component = 0xff, operands = [] },
  block,
  { indexOf },
) {
  return record(48, [
    [0x00, 'u8', typeof on === 'number' ? on : CONDITIONS.indexOf(on)],
    [0x01, 'u8', repeat],
    [0x02, 'u16', block.at],
    [0x15, 'u8', component],
    [0x19, 'u8', firings],
    [0x1a, 'u8', firings],
    ...[0, 1, 2, 3, 4].map((at) => [0x1c + 4 * at, 'u32', indexOf('ships', operands[at], -1)]),
  ]);
}

function curveRecord(
  { start, end, leaving = [0, 0, 0], arriving = [0, 0, 0] },
  ships,
  { indexOf },
) {
  const [first, last] = [indexOf('ships', start), indexOf('ships', end)];
  return record(68, [
    [0x00, 'u16', first],
    [0x04, 'u16', last],
    [0x08, 'f32', ships[first]?.at ?? [0, 0, 0]],
    [0x14, 'f32', ships[last]?.at ?? [0, 0, 0]],
    [0x20, 'u16', NONE],
    [0x24, 'u16', NONE],
    [0x28, 'f32', leaving],
    [0x34, 'f32', arriving],
  ]);
}

function nameSection(name) {
  const text = Buffer.from(name);
  const head = record(4, [
    [0, 'u16', 1],
    [2, 'u16', text.length],
  ]);
  const bytes = Buffer.concat([Buffer.from('ORMN'), head, text, Buffer.alloc(1)]);
  return [bytes.length, bytes];
}

/** @param sections By index, a count and the bytes. The others are marked absent. */
function layOut(sections) {
  const directory = Buffer.alloc(1024);
  const parts = [directory];
  let offset = directory.length;
  for (let index = 0; index < SECTION_COUNT; index++) {
    const [count, bytes] = sections[index] ?? [0];
    // One offset is taken: it means that a section is absent.
    if (offset === NONE) offset += parts[parts.push(Buffer.alloc(1)) - 1].length;
    const fields = [
      [0, 'u16', count],
      [3, 'u8', 15],
      [4, 'u32', bytes ? offset : NONE],
    ];
    directory.set(record(8, fields), 8 * index);
    if (!bytes) continue;
    parts.push(bytes);
    offset += bytes.length;
  }
  return new Uint8Array(Buffer.concat(parts));
}
