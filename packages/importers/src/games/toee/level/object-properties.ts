import type { Properties } from '@levelport/core';
import type { ToeeObjectProperties, ToeeScript } from '../properties.js';
import { type FlagField, flagNames, SCRIPT_EVENTS } from '../records/flags.js';
import type { GameObject } from '../records/object.js';

export const FLAG_FIELDS_BY_TYPE: Readonly<Record<string, FlagField>> = {
  portal: 'portal_flags',
  container: 'container_flags',
  scenery: 'scenery_flags',
  npc: 'npc_flags',
};
export const LOCKING_FLAGS = ['locked', 'always_locked', 'jammed', 'magically_held'];
const SECRET_DOOR = 0x10000;

export const MEASURES = [
  ['model', 'base_mesh'],
  ['scalePercent', 'model_scale'],
  ['radiusInches', 'radius'],
  ['heightInches', 'render_height_3d'],
  ['elevationInches', 'offset_z'],
] as const;

/** The stored fields that an entity says in other words. */
const REMAPPED = new Set([
  ...`location offset_x offset_y rotation description flags scripts_idx scenery_teleport_to
    portal_lock_dc portal_key_id container_lock_dc container_key_id item_parent
    container_inventory_list_idx critter_inventory_list_idx npc_standpoints
    npc_waypoints_idx`.split(/\s+/),
  ...Object.values(FLAG_FIELDS_BY_TYPE),
  ...MEASURES.map(([, field]) => field),
]);

type Traits = Omit<ToeeObjectProperties, 'file' | 'fields'>;

/** What an object is like, from its own fields and the defaults of its prototype. */
export function traitsOf({ type, prototype, fields }: GameObject, defaults: Properties): Traits {
  const number = (field: string) => Number(fields[field] ?? defaults[field] ?? 0);
  const traits: Traits = { prototype, flags: flagNames('flags', number('flags')) };
  const flagField = FLAG_FIELDS_BY_TYPE[type];
  if (flagField) traits.typeFlags = flagNames(flagField, number(flagField));
  for (const [name, field] of MEASURES) if (number(field) !== 0) traits[name] = number(field);

  if (type === 'portal' || type === 'container') {
    const locked = LOCKING_FLAGS.some((flag) => traits.typeFlags?.includes(flag));
    const [dc, key] = [number(`${type}_lock_dc`), number(`${type}_key_id`)];
    if (locked || dc !== 0 || key !== 0) traits.lock = { locked, dc, key };
  }
  const secret = number('secretdoor_flags');
  if (secret & SECRET_DOOR) {
    // Seven bits each. The flags have room for the difficulty too.
    const packed = number('secretdoor_dc');
    const [dc, rank] = [(packed || secret) & 0x7f, (packed >> 7) & 0x7f];
    traits.secretDoor = { dc, ...(rank > 0 && { rank }) };
  }

  const scripts = scriptsOf(fields.scripts_idx ?? defaults.scripts_idx ?? {});
  if (scripts.trap)
    traits.trap = { script: scripts.trap.script, kind: scripts.trap.counters[0] ?? 0 };
  if (Object.keys(scripts).length > 0) traits.scripts = scripts;
  return traits;
}

/** Parts the stored fields into those that an entity says in other words, and the rest. */
export function splitFields({ fields }: GameObject): { remapped: Properties; rest: Properties } {
  const parts = { remapped: {} as Properties, rest: {} as Properties };
  for (const name in fields) parts[REMAPPED.has(name) ? 'remapped' : 'rest'][name] = fields[name]!;
  return parts;
}

function scriptsOf(byEvent: unknown): Record<string, ToeeScript> {
  const scripts: Record<string, ToeeScript> = {};
  for (const [event, { script, counters }] of Object.entries(byEvent as typeof scripts)) {
    if (script !== 0)
      scripts[SCRIPT_EVENTS[Number(event)] ?? `event_${event}`] = { script, counters };
  }
  return scripts;
}
