import { ByteReader } from '@levelport/core';
import type { ToeeStandpoint, ToeeWaypoint } from '../properties.js';
import type { GameObject } from './object.js';
import { readFloat, readPosition } from './values.js';

export const STANDPOINT_BYTES = 80;
export const STANDPOINT_TIMES = ['day', 'night', 'scout'] as const;
/** The count, and garbage. */
export const WAYPOINTS_HEAD_BYTES = 16;
export const WAYPOINT_BYTES = 64;
export const WAYPOINT_FLAGS = { fixedRotation: 1, delay: 2, animate: 4 };

export function readStandpoints(npc: GameObject): ToeeStandpoint[] {
  const reader = structureIn(npc, 'npc_standpoints');
  const stored = STANDPOINT_TIMES.slice(0, Math.floor(reader.length / STANDPOINT_BYTES));
  return stored.map((time) => {
    const record = reader.take(STANDPOINT_BYTES);
    const mapId = record.i32();
    const position = readPosition(record.skip(4));
    const jumpPoint = record.i32();
    return { time, mapId, ...position, ...(jumpPoint > 0 && { jumpPoint }) };
  });
}

export function readWaypoints(npc: GameObject): ToeeWaypoint[] {
  const reader = structureIn(npc, 'npc_waypoints_idx');
  if (reader.length === 0) return [];
  const count = reader.i32();
  if (count === 0) return [];
  return reader.seek(WAYPOINTS_HEAD_BYTES).list(count, WAYPOINT_BYTES, () => {
    const record = reader.take(WAYPOINT_BYTES);
    const flags = record.u32();
    const position = readPosition(record);
    const [rotation, animations, delayMs] = [readFloat(record), [...record.bytes(8)], record.u32()];
    return {
      ...position,
      ...(flags & WAYPOINT_FLAGS.fixedRotation ? { rotationRadians: rotation } : {}),
      ...(flags & WAYPOINT_FLAGS.delay ? { delayMs } : {}),
      ...(flags & WAYPOINT_FLAGS.animate ? { animations } : {}),
    };
  });
}

/** The game keeps these structures in arrays of 64-bit numbers. */
function structureIn({ fields, place }: GameObject, field: string): ByteReader {
  const words = BigInt64Array.from(Object.values(fields[field] ?? {}), BigInt);
  return new ByteReader(new Uint8Array(words.buffer), { file: place.file, structure: field });
}
