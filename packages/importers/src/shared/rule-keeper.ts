import {
  type Annotated,
  type Area,
  groupBy,
  isExactlySame,
  type Level,
  listSome,
} from '@levelport/core';
import {
  AREA_RULES,
  ENTITY_RULES,
  type RuleOwner,
  TILE_RULES,
} from '@levelport/core/formats/tiled';
import type { LoadContext } from '../importer.js';

/** A level that was saved before levels had rules of play stays as it was saved. */
export const hasRules = (areas: readonly Area[]): boolean =>
  areas.some((area) => area.kind === 'flat' && (area.player || area.byHand?.includes('player')));

const RULE_NAMES = [...AREA_RULES, ...ENTITY_RULES, ...TILE_RULES].map(({ name }) => name);

function ownersById({ areas, tilesets }: Level): Map<string, RuleOwner & { class?: string }> {
  const owners = new Map<string, RuleOwner>();
  for (const area of areas.filter((each) => each.kind === 'flat')) {
    owners.set(`area ${area.id}`, area);
    for (const entity of area.entities) owners.set(`entity ${area.id} ${entity.id}`, entity);
  }
  for (const { id, tiles } of tilesets) {
    for (const tile of tiles) owners.set(`tile ${id} ${tile.id}`, tile);
  }
  return owners;
}

/** Names in `byHand` the rules that a program has set, changed or removed since `before`. */
export function markOwnRules(level: Level, before: Level): void {
  const former = ownersById(before);
  const byClass = groupBy([...former.values()], (owner) => owner.class);
  for (const [id, owner] of ownersById(level)) {
    const self = former.get(id);
    // What is new may be a copy, with the rules of its like.
    const sources = self ? [self] : [{ properties: {} }, ...(byClass.get(owner.class) ?? [])];
    const own = RULE_NAMES.filter(
      (name) => !sources.some((source: RuleOwner) => isExactlySame(source[name], owner[name])),
    );
    if (own.length > 0) owner.byHand = [...new Set([...(owner.byHand ?? []), ...own])];
  }
}

/** Keeps the neutral rules of play in step with a game's own facts, but for those set by hand. */
export class RuleKeeper {
  readonly #replaced: string[] = [];

  constructor(private readonly context: LoadContext) {}

  /** A rule that is `undefined` is removed. */
  settle<Owner extends Annotated>(owner: Owner, label: string, rules: Partial<Owner>): void {
    for (const name of Object.keys(rules) as (keyof Owner & string)[]) {
      const [stated, rule] = [owner[name], rules[name]];
      const isSame = isExactlySame(stated, rule);
      if (owner.byHand?.includes(name)) {
        if (isSame) owner.byHand = owner.byHand.filter((other) => other !== name);
        if (owner.byHand.length === 0) delete owner.byHand;
      } else if (!isSame) {
        if (stated) this.#replaced.push(`the ${name} of ${label}`);
        if (rule) owner[name] = rule;
        else delete owner[name];
      }
    }
  }

  /** An export to Tiled shows which side was edited. A `level.json` does not. */
  finish(): void {
    if (this.#replaced.length === 0 || this.context.format !== 'level-json') return;
    this.context.report.warn(
      'overridden',
      `To fit the game's classes, properties and places, levelport has replaced ${listSome(this.#replaced)}.`,
      {},
      'To keep a rule of your own, name it beside that rule, as in "byHand": ["touch"].',
    );
  }
}
