import { kept, type Properties } from '@levelport/core';
import { type FlagField, parseFlags, SCRIPT_EVENTS } from '../records/flags.js';
import { type GameObject, OBJECT_TYPES } from '../records/object.js';
import { integerIn, type TextTables } from './text-tables.js';

/** Columns of `protos.tab`, by the field that each gives a default to. */
const NUMBER_COLUMNS = Object.entries({
  model_scale: 6,
  description: 23,
  rotation: 31,
  base_mesh: 34,
  radius: 35,
  render_height_3d: 36,
  portal_lock_dc: 38,
  portal_key_id: 39,
  container_lock_dc: 42,
  container_key_id: 43,
});
const FLAG_COLUMNS: [FlagField, number][] = [
  ['flags', 20],
  ['portal_flags', 37],
  ['container_flags', 41],
  ['scenery_flags', 46],
  ['npc_flags', 152],
];
const FIRST_SCRIPT_COLUMN = 268;
/** From this key on, names are the module's own. */
const FIRST_MODULE_NAME = 30000;

const UNHINDERING = 'OF_SEE_THROUGH OF_SHOOT_THROUGH';
const COVER = `${UNHINDERING} OF_PROVIDES_COVER`;
const ITEM = `${UNHINDERING} OF_FLAT OF_NO_BLOCK`;
/** What the engine gives a prototype before it reads its row. Any other type is an item. */
const FLAGS_BY_TYPE: Readonly<Record<string, string>> = {
  portal: 'OF_PROVIDES_COVER',
  container: COVER,
  scenery: `${COVER} OF_NO_BLOCK OF_CLICK_THROUGH`,
  projectile: `${UNHINDERING} OF_NO_BLOCK`,
  pc: COVER,
  npc: COVER,
  trap: `${ITEM} OF_DONTLIGHT OF_DONTDRAW`,
  bag: '',
};
const EXIT_ICONS = [2011, 2012, 2013, 2014, 2015, 2035, 2036, 2037, 2038, 2039];
const JUNK_PILE = 1000;
const BLOOD_POOL = 2000;

function builtInFlags({ type, prototype }: GameObject): { [Field in FlagField]?: string } {
  if (EXIT_ICONS.includes(prototype)) return { flags: COVER };
  if (prototype === JUNK_PILE) return { flags: `${COVER} OF_NO_BLOCK OF_INVULNERABLE` };
  if (prototype !== BLOOD_POOL) return { flags: FLAGS_BY_TYPE[type] ?? ITEM };
  return {
    flags: `${ITEM} OF_CLICK_THROUGH OF_INVULNERABLE`,
    scenery_flags: 'OSCF_UNDER_ALL OSCF_NO_AUTO_ANIMATE',
  };
}

/** The defaults and names of objects. */
export class Prototypes {
  readonly #defaults = new Map<string, Properties>();

  private constructor(
    private readonly lines: ReadonlyMap<number, string>,
    private readonly descriptions: ReadonlyMap<number, string>,
  ) {}

  /**
   * Of two rows the first wins, and of two names the last. Mods ship the game's own tables under
   * `_save` names, which the game does not read but which stand in for an install.
   */
  static async read(tables: TextTables): Promise<Prototypes> {
    const lines = await tables.lines(
      'rules/protos/*.tab',
      'rules/protos_override.tab',
      'rules/protos.tab',
      'rules/protos_save.tab',
    );
    const ofModule = await tables.mes('mes/gamedesc.mes');
    const descriptions = new Map([
      ...(await tables.mes('mes/description_save.mes', 'mes/description.mes')),
      ...[...ofModule].filter(([key]) => key >= FIRST_MODULE_NAME),
      ...(await tables.mes('mes/description_ext.mes', 'mes/description/*.mes')),
    ]);
    const byNumber = new Map(lines.reverse().map((line) => [integerIn(line) ?? -1, line]));
    return new Prototypes(byNumber, descriptions);
  }

  /** The fields that an object's prototype gives, in the form that objects store them. */
  defaultsOf(object: GameObject): Properties {
    const key = `${object.type} ${object.prototype}`;
    return kept(this.#defaults, key, () =>
      parseDefaults(object, this.lines.get(object.prototype)?.split('\t') ?? []),
    );
  }

  /** By its row, or else by its number, whose thousands are the type's code. */
  typeOf(prototype: number): string | undefined {
    const cell = this.lines.get(prototype)?.split('\t')[1]?.trim().toLowerCase();
    return cell?.replace('obj_t_', '') ?? OBJECT_TYPES[Math.floor(prototype / 1000)];
  }

  has({ prototype }: GameObject): boolean {
    return this.lines.has(prototype);
  }

  /** Its own name, then its prototype's. With no other key, the game takes the prototype's number. */
  namesOf(object: GameObject): (string | undefined)[] {
    const keys = [object.fields.description, this.defaultsOf(object).description, object.prototype];
    return keys.flatMap((key) => (typeof key === 'number' ? this.descriptions.get(key) : []));
  }
}

function parseDefaults(object: GameObject, cells: readonly string[]): Properties {
  const defaults: Properties = {};
  for (const [field, column] of NUMBER_COLUMNS) {
    const value = Number.parseFloat(cells[column] ?? '');
    if (Number.isFinite(value)) defaults[field] = value;
  }
  const builtIn = builtInFlags(object);
  for (const [field, column] of FLAG_COLUMNS) {
    defaults[field] = parseFlags(field, `${builtIn[field] ?? ''} ${cells[column] ?? ''}`);
  }
  const scripts: Properties = {};
  for (let event = 0; event < SCRIPT_EVENTS.length; event++) {
    const cell = cells[FIRST_SCRIPT_COLUMN + event]?.trim();
    if (!cell) continue;
    const [script = 0, ...counters] = cell.split(/\s+/).map((word) => integerIn(word) ?? 0);
    scripts[event] = { script, counters };
  }
  return { ...defaults, scripts_idx: scripts };
}
