// Records go over the bytes that they were read from, so that what no record holds stays.
import type { ByteOrder, Vec2 } from '@levelport/core';
import { SCREEN, STATUS_BAR_HEIGHT } from '@levelport/core/formats/monkey-shines';
import {
  GOODIE_SLOTS,
  GOODIES_OFFSET,
  HAZARD_SLOTS,
  type HeaderRecord,
  SCREEN_BYTES,
  SLOT_BYTES,
  SPRITE_SLOTS,
  SPRITES_OFFSET,
  TILES_OFFSET,
} from '../original/records.js';
import type { EditedScreen } from './screen.js';
import type { Slotted } from './work.js';

function copyOf(old: Uint8Array, byteOrder: ByteOrder) {
  const bytes = Uint8Array.from(old);
  const view = new DataView(bytes.buffer);
  const isLittle = byteOrder === 'little';
  const put = (at: number, numbers: readonly number[]) => {
    for (const [index, number] of numbers.entries())
      view.setInt16(at + 2 * index, number, isLittle);
  };
  return { bytes, put, get: (at: number) => view.getInt16(at, isLittle) };
}

/** `fields` are the stretches of a slot that its record fills. */
const SPRITES = { first: SPRITES_OFFSET, slots: SPRITE_SLOTS, fields: [[0, SLOT_BYTES]] as Vec2[] };
const GOODIES: typeof SPRITES = {
  first: GOODIES_OFFSET,
  slots: GOODIE_SLOTS,
  fields: [
    [0, 4],
    [16, SLOT_BYTES],
  ],
};

const point = ([x, y]: Vec2, top = STATUS_BAR_HEIGHT) => [y + top, x];

export function encodeScreen(
  screen: EditedScreen,
  byteOrder: ByteOrder,
  old: Uint8Array = new Uint8Array(SCREEN_BYTES),
) {
  const { bytes, put, get } = copyOf(old, byteOrder);
  const putList = <Record>(
    countAt: number,
    { first, slots, fields }: typeof SPRITES,
    list: Slotted<Record>[],
    write: (at: number, record: Record) => void,
  ) => {
    const offsetOf = (slot: number) => first + SLOT_BYTES * slot;
    const slotAt = (slot: number) => old.subarray(offsetOf(slot), offsetOf(slot + 1));
    const count = get(countAt);
    const freed = [...Array(Math.max(0, Math.min(count, slots))).keys()].filter(
      (slot) => !list.some(({ from }) => from === slot),
    );
    // What no field holds goes round with its slot, so that deleting and adding undo each other.
    let unused = count;
    for (const [slot, { record, from = freed.shift() ?? unused++ }] of list.entries()) {
      if (Math.max(slot, from) >= slots) continue;
      bytes.set(slotAt(from), offsetOf(slot));
      write(offsetOf(slot), record);
    }
    for (const [rank, from] of freed.entries()) {
      bytes.set(slotAt(from), offsetOf(list.length + rank));
      for (const [start, end] of fields)
        bytes.fill(0, offsetOf(list.length + rank) + start, offsetOf(list.length + rank) + end);
    }
    put(countAt, [list.length]);
  };
  putList(0, SPRITES, screen.sprites, (at, { position, min, max, speed, set, flags }) =>
    put(at, [...point(position), ...point(min), ...point(max), ...point(speed, 0), set, flags]),
  );
  putList(2, GOODIES, screen.goodies, (at, { position, kind, serial }) => {
    put(at, point(position));
    put(at + 16, [kind, serial]);
  });
  const { columns, rows, cells } = SCREEN;
  const byColumn = Array.from(
    { length: cells },
    (_, at) => screen.tiles[(at % rows) * columns + Math.floor(at / rows)]!,
  );
  put(TILES_OFFSET, [
    ...byColumn,
    ...(screen.start ? point(screen.start) : [0, 0]),
    screen.pattern,
  ]);
  return bytes;
}

export function encodeHeader(header: HeaderRecord, byteOrder: ByteOrder, old: Uint8Array) {
  const { bytes, put } = copyOf(old, byteOrder);
  const { redKeys, blueKeys, fruit, exitDoorScreen, bonusDoorScreen, hazards } = header;
  const deaths = hazards.map(({ death }) => death);
  put(0, [redKeys, blueKeys, fruit, exitDoorScreen, bonusDoorScreen, ...deaths]);
  const switches = 10 + 2 * HAZARD_SLOTS;
  for (const [index, { explodes }] of hazards.entries())
    if (explodes !== Boolean(old[switches + index])) bytes[switches + index] = Number(explodes);
  put(switches + HAZARD_SLOTS, [
    ...hazards.map(({ deathSound }) => deathSound),
    ...hazards.map(({ explosionSound }) => explosionSound),
  ]);
  return bytes;
}
