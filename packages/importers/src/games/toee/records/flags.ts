/** The game's names for the bits of each field of flags, lowest first, without their prefixes. */
const LOCK_FLAGS = `locked jammed magically_held never_locked always_locked locked_day locked_night
  busted not_sticky`;

const FLAG_NAMES = {
  flags: `destroyed off flat text see_through shoot_through translucent shrunk dontdraw invisible
    no_block click_through inventory dynamic provides_cover random_size noheight wading - stoned
    dontlight text_floater invulnerable extinct trap_pc trap_spotted disallow_wading - height_set
    animated_dead teleported radius_set`,
  portal_flags: `${LOCK_FLAGS} open`,
  container_flags: `${LOCK_FLAGS} inven_spawn_once inven_spawn_independent open has_been_opened`,
  scenery_flags: `no_auto_animate busted nocturnal marks_townmap is_fire respawnable sound_small
    sound_medium sound_extra_large under_all respawning tagged_scenery use_open_worldmap`,
  npc_flags: `ex_follower waypoints_day waypoints_night ai_wait_here ai_spread_out jilted
    logbook_ignores - kos use_alertpoints forced_follower kos_override wanders wanders_in_dark fence
    familiar check_leader no_equip cast_highest generator generated generator_rate1 generator_rate2
    generator_rate3 demaintain_spells - - - backing_off no_attack boss_monster extraplanar`,
  tile: `blocks sinks can_fly_over icy natural soundproof indoor reflective blocks_vision
    ${'- '.repeat(18)} cover`,
};

export type FlagField = keyof typeof FLAG_NAMES;

const NAMES_BY_FIELD = new Map(
  Object.entries(FLAG_NAMES).map(([field, names]) => [field, names.split(/\s+/)]),
);

/** The names of the bits that are set. One without a name is `bit_18` or the like. */
export function flagNames(field: FlagField, value: number): string[] {
  const known = NAMES_BY_FIELD.get(field)!;
  const names: string[] = [];
  for (let bit = 0, rest = value >>> 0; rest !== 0; bit++, rest >>>= 1) {
    if (rest & 1) names.push((known[bit] ?? '-') === '-' ? `bit_${bit}` : known[bit]!);
  }
  return names;
}

/** The inverse of `flagNames` for one name, or -1. */
export function flagBit(field: FlagField, name: string): number {
  const number = /^bit_([12]?\d|3[01])$/.exec(name)?.[1];
  if (number) return Number(number);
  return name === '-' ? -1 : NAMES_BY_FIELD.get(field)!.indexOf(name);
}

/** The value of a cell such as `OF_FLAT OF_NO_BLOCK`. */
export function parseFlags(field: FlagField, cell: string): number {
  const known = NAMES_BY_FIELD.get(field)!;
  return cell.split(/\s+/).reduce((value, word) => {
    const bit = known.indexOf(word.slice(word.indexOf('_') + 1).toLowerCase());
    return bit < 0 ? value : value | (1 << bit);
  }, 0);
}

/** What an index of `scripts_idx` stands for. */
export const SCRIPT_EVENTS = `examine use destroy unlock get drop throw hit miss dialog
  first_heartbeat catching_thief_pc dying enter_combat exit_combat start_combat end_combat buy_object
  resurrect heartbeat leader_killing insert_item will_kos taking_damage wield_on wield_off
  critter_hits new_sector remove_item leader_sleeping bust dialog_override transfer caught_thief
  critical_hit critical_miss join disband new_map trap true_seeing spell_cast unlock_attempt`.split(
  /\s+/,
);

/** By the first byte of a tile. They choose the sound of footsteps, and say nothing of blocking. */
export const MATERIALS =
  `reserved_0 reserved_1 dirt grass water deep_water ice fire wood stone metal
  marsh`.split(/\s+/);
