// An object of a plan as its entity, but for its place.

import type { Level, Link, SpatialArea, SpatialEntity } from '@levelport/core';
import {
  BUILT_IN_NAMES,
  dialectOf,
  ENTITY_RULES,
  fieldsOf,
  linkNames,
  RESERVED_NAMES,
  type Sidecar,
  type TiledProperty,
  TileNames,
  withLinkSuffixes,
  withoutHints,
} from '@levelport/core/formats/tiled';
import { referenceLinks } from '../level/entity.js';
import type { Library } from '../read/library.js';
import { lookUp, setField, takeEdit, takePropertyEdits } from '../restore/edits.js';
import { takeFactEdits, unusableFacts } from '../restore/entity.js';
import { takeRuleEdits } from '../restore/rules.js';
import { withMembers } from './class-facts.js';
import type { Mark, Sheet } from './sheet.js';

export interface PlanContext {
  /** As it was exported. */
  level: Level;
  area: SpatialArea;
  /** The first exports have none. */
  sidecar?: Sidecar;
  library: Library;
  entityOf(sheet: Sheet, objectId: number): string | undefined;
  isOn(sheet: Sheet, entity: string | undefined): boolean;
  lose(what: string, where: Pick<Mark, 'sheet'> & Partial<Mark>): void;
}

const RULES = ENTITY_RULES.filter(({ name }) => ['touch', 'lock', 'sounds'].includes(name));
const CLASS_FACTS = {
  planModel: 'model',
  planMotion: 'motion',
  planLaunch: 'launch',
  planArrival: 'arrival',
  planRelay: 'relay',
} as const;
const BLANKS: Partial<SpatialEntity> = {
  launch: [0, 0, 0],
  arrival: { position: [0, 0, 0] },
  relay: { startedBy: 'link' },
};
export const ADDED = /^(planHeight|planPositionBorrowed|target\.parent.*)$/;

const reserved = RESERVED_NAMES.object;
const FACTS = new Set([...reserved, 'planHeight']);

/** @returns The other properties. */
function takeClassFacts(
  entity: SpatialEntity,
  properties: TiledProperty[],
  mark: Mark,
  plan: PlanContext,
) {
  const { file } = mark.sheet.map;
  const lose = (member: string) => plan.lose(`the value of ${member}`, mark);
  const noteEmptied = () => plan.library.emptied.add(file.name);
  const own = (name: string) =>
    Object.hasOwn(entity.properties, name) || !Object.hasOwn(CLASS_FACTS, name);
  for (const [name, field] of Object.entries(CLASS_FACTS)) {
    const members = properties.find((each) => each.name === name)?.value;
    const fact = entity[field] ?? BLANKS[field];
    if (own(name) || !plan.sidecar) continue;
    if (!Array.isArray(members)) delete entity[field];
    else if (members.length === 0) noteEmptied();
    else if (!fact) lose(name);
    else if (field === 'launch')
      entity.launch = withMembers({ velocity: fact as number[] }, members, lose)
        .velocity as SpatialEntity['launch'];
    else Object.assign(entity, { [field]: withMembers(fact, members, lose) });
  }
  const others = properties.filter(({ name }) => own(name));
  if (!plan.sidecar) return others.filter(({ type }) => type !== 'class');
  const edits = { tiles: new TileNames([]), sources: [{ ...entity }], refuse: lose, noteEmptied };
  return takeRuleEdits(RULES, entity, others, edits);
}

/** A link to what is on no map, or on another, stays as it is. */
function linksOf({ links }: SpatialEntity, names: string[], mark: Mark, plan: PlanContext): Link[] {
  const { properties } = mark.object;
  const { number } = lookUp(properties);
  const entityOf = (objectId: number) => plan.entityOf(mark.sheet, objectId);
  const kept = links.flatMap((link, at) => {
    const own = withLinkSuffixes([names[at]!]);
    const isShown = properties.some(({ name }) => own.has(name));
    const objectId = number(names[at]!);
    if (objectId === undefined) return isShown || !plan.sidecar ? link : [];
    const entity = entityOf(objectId);
    return entity === undefined ? [] : { ...link, entity };
  });
  const added = properties.filter(
    ({ name }) => !names.includes(name) && !reserved.has(name) && !ADDED.test(name),
  );
  return [...kept, ...referenceLinks(added, entityOf)];
}

/** @param model The exported entity that the object is, or is a copy of. */
export function entityOf(
  mark: Mark,
  model: SpatialEntity | undefined,
  id: string,
  plan: PlanContext,
): SpatialEntity {
  const { object, sheet } = mark;
  const kin = plan.area.entities.find((each) => each.class === object.type);
  const entity: SpatialEntity = model
    ? { ...structuredClone(model), id }
    : { id, role: kin?.role ?? 'marker', class: object.type, links: [], properties: {} };
  takeEdit(entity, 'class', object.type);
  takeEdit(entity, 'name', object.name || undefined, '');

  const names = linkNames(entity.links, fieldsOf(entity, reserved));
  const forLinks = withLinkSuffixes(names);
  entity.links = linksOf(entity, names, mark, plan);
  const stated = withoutHints(
    object.properties,
    dialectOf(plan.level).hints.object(object),
    entity.properties,
  ).filter(({ name, type }) => type !== 'object' && !forLinks.has(name) && !ADDED.test(name));
  // These show what a new property such as `game_team` stands for.
  const prefixed = Object.fromEntries([...reserved, ...BUILT_IN_NAMES].map((name) => [name, '']));
  takePropertyEdits(entity, takeClassFacts(entity, stated, mark, plan), {
    reserved,
    kin: { properties: prefixed },
  });

  const range = entity.light?.range;
  const shown = range && range / sheet.unitsPerPixel;
  if (shown) entity.light!.range = shown;
  const offMap = new Set(plan.isOn(sheet, entity.parent) ? [] : [entity.parent!]);
  takeFactEdits(entity, object, { entityOf: (objectId) => plan.entityOf(sheet, objectId), offMap });
  for (const name of unusableFacts(object, FACTS)) plan.lose(`the value of ${name}`, mark);
  // The first release gave some classes another role.
  if (!plan.sidecar && model) entity.role = model.role;
  const { light } = entity;
  if (light?.range)
    setField(light, 'range', light.range === shown ? range : light.range * sheet.unitsPerPixel);
  return entity;
}
