import {
  type EntityRef,
  type Level,
  listSome,
  type Reporter,
  type TreeFile,
} from '@levelport/core';
import {
  membersOf,
  nameOfRule,
  type RuleClass,
  type RuleOwner,
  type RuleSetting,
  ruleOf,
  type TiledProperty,
} from '@levelport/core/formats/tiled';
import type { Library } from '../read/library.js';
import { isAlike, setField } from './edits.js';

const valuesOf = (members: TiledProperty[] | undefined) =>
  members && Object.fromEntries(members.map(({ name, value }) => [name, value]));

export interface RuleEdits extends RuleSetting {
  /** The owners, as they were exported, from which this one may have its rules. */
  sources: readonly RuleOwner[];
  refuse(member: string): void;
  noteEmptied(): void;
}

export const ruleLosses = (library: Library, file: TreeFile, where = file.name) => ({
  refuse: (member: string) => library.lose(`an unusable value of ${member}`, file),
  noteEmptied: () => library.emptied.add(where),
});

/**
 * Gives `owner` the rules that were edited, and marks them as set by hand.
 * @returns The properties that are no rules.
 */
export function takeRuleEdits(
  types: readonly RuleClass[],
  owner: RuleOwner,
  properties: TiledProperty[],
  edits: RuleEdits,
): TiledProperty[] {
  let others = properties;
  for (const type of types) {
    const { name, className } = type;
    const found = properties.find(
      ({ name: stated, type: kind, propertytype = className }) =>
        kind === 'class' && propertytype === className && stated === nameOfRule(type, owner),
    );
    if (found) others = others.filter((property) => property !== found);
    const members = found?.value as TiledProperty[] | undefined;
    // Without the project, Tiled drops the name of a class, and in XML its members too.
    const isEmptied = members?.length === 0 && !found!.propertytype;
    if (isEmptied) edits.noteEmptied();
    const shownBy = (source: RuleOwner) =>
      valuesOf(source[name] && membersOf(type, source[name], edits));
    const sources = edits.sources.length > 0 ? edits.sources : [{ properties: {} }];
    const source: RuleOwner | undefined = sources.find(
      (each) => isEmptied || isAlike(shownBy(each), valuesOf(members)),
    );
    if (source && !source.byHand?.includes(name)) continue;

    const before = shownBy(source ?? sources[0]!) ?? {};
    const unrounded = members?.map((member) =>
      isAlike(before[member.name], member.value)
        ? { ...member, value: before[member.name]! }
        : member,
    );
    const refused = unrounded ? ruleOf(type, unrounded, edits).refused : [];
    for (const member of refused) edits.refuse(`${name}.${member}`);
    // What cannot be used leaves the member as it was.
    const usable = unrounded?.map((member) =>
      refused.includes(member.name) ? { ...member, value: before[member.name] ?? '' } : member,
    );
    setField(owner, name, source?.[name] ?? (usable && ruleOf(type, usable, edits).rule));
    owner.byHand = [...new Set([...(owner.byHand ?? []), name])];
  }
  return others;
}

/**
 * Lets keys and arrivals follow their areas to new ids, and drops what rules name in vain. A game
 * works its own rules out again, so only the loss of what was set by hand is told.
 */
export function mendRules(
  { areas, attachments }: Level,
  newIds: ReadonlyMap<string, string>,
  file: string,
  report: Reporter,
): void {
  const ids = new Map(
    areas.map(({ id, entities }) => [id, new Set(entities.map((one) => one.id))]),
  );
  const files = new Set(attachments.map((attachment) => attachment.file));
  const follow = <Ref extends Pick<EntityRef, 'area'>>(ref: Ref): Ref =>
    ref.area === undefined ? ref : { ...ref, area: newIds.get(ref.area) ?? ref.area };
  const losses: string[] = [];
  for (const area of areas.filter((each) => each.kind === 'flat')) {
    for (const entity of area.entities) {
      const { lock, arrival, sounds, byHand } = entity;
      const note = (rule: string, isWhole: boolean) => {
        if (!isWhole && byHand?.includes(rule))
          losses.push(`the ${rule} of "${entity.id}" of "${area.id}"`);
      };
      if (lock) {
        const keys = lock.keys
          .map(follow)
          .filter((key) => ids.get(key.area ?? area.id)?.has(key.entity));
        entity.lock = { ...lock, keys };
        note('lock', keys.length === lock.keys.length);
      }
      if (arrival) {
        const isThere = ids.has(follow(arrival).area ?? area.id);
        setField(entity, 'arrival', isThere ? follow(arrival) : undefined);
        note('arrival', isThere);
      }
      if (sounds) {
        const kept = Object.entries(sounds).filter(([, key]) => files.has(key));
        entity.sounds = Object.fromEntries(kept);
        note('sounds', kept.length === Object.keys(sounds).length);
      }
    }
  }
  if (losses.length === 0) return;
  const message = `What is not there is dropped from ${listSome(losses)}.`;
  report.warn('dangling-reference', message, { file });
}
