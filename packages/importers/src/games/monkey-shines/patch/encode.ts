// Records go over the bytes that they were read from, so that what no record holds stays.
import type { ByteOrder, Vec2 } from '@levelport/core';
import { SCREEN, STATUS_BAR_HEIGHT } from '@levelport/core/formats/monkey-shines';
import {
  GOODIES_OFFSET,
  HAZARD_SLOTS,
  type HeaderRecord,
  SCREEN_BYTES,
  SLOT_BYTES,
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

const point = ([x, y]: Vec2, top = STATUS_BAR_HEIGHT) => [y + top, x];

export function encodeScreen(
  screen: EditedScreen,
  byteOrder: ByteOrder,
  old: Uint8Array = new Uint8Array(SCREEN_BYTES),
) {
  const { bytes, put, get } = copyOf(old, byteOrder);
  const putList = <Record>(
    countAt: number,
    first: number,
    list: Slotted<Record>[],
    write: (at: number, record: Record) => void,
  ) => {
    const offsetOf = (slot: number) => first + SLOT_BYTES * slot;
    // A slot that is given up is emptied, which undoes an addition.
    bytes.fill(0, offsetOf(list.length), offsetOf(get(countAt)));
    put(countAt, [list.length]);
    for (const [slot, { record, from }] of list.entries()) {
      if (from !== undefined)
        bytes.set(old.subarray(offsetOf(from), offsetOf(from + 1)), offsetOf(slot));
      write(offsetOf(slot), record);
    }
  };
  putList(0, SPRITES_OFFSET, screen.sprites, (at, { position, min, max, speed, set, flags }) =>
    put(at, [...point(position), ...point(min), ...point(max), ...point(speed, 0), set, flags]),
  );
  putList(2, GOODIES_OFFSET, screen.goodies, (at, { position, kind, serial }) => {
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
  put(0, [
    redKeys,
    blueKeys,
    fruit,
    exitDoorScreen,
    bonusDoorScreen,
    ...hazards.map(({ death }) => death),
  ]);
  const switches = 10 + 2 * HAZARD_SLOTS;
  for (const [index, { explodes }] of hazards.entries())
    if (explodes !== Boolean(old[switches + index])) bytes[switches + index] = Number(explodes);
  put(switches + HAZARD_SLOTS, [
    ...hazards.map(({ deathSound }) => deathSound),
    ...hazards.map(({ explosionSound }) => explosionSound),
  ]);
  return bytes;
}
