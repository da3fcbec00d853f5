import { type Link, mapById, type SpatialEntity } from '@levelport/core';
import type { Trigger } from '../mission/records.js';
import type {
  StarLancerReference as Reference,
  StarLancerStory,
  StarLancerTriggerProperties,
} from '../properties.js';
import type { Routine } from '../script/routines.js';
import { CONDITIONS, nameIn } from '../tables/index.js';
import type { MissionContext, Owner } from './context.js';

const NOT_SET = 0xffff;
const ANY_PLAYER = 0x2000;
const REFERENCE_TAGS: Record<number, Reference['type']> = { 0: 'ship', 1: 'group', 22: 'squad' };

export type Operand = number | 'anyPlayer' | Reference;

export const conditionName = ({ condition }: Trigger): string =>
  CONDITIONS[condition]?.name ?? `condition_${condition}`;

/** The operands that are set, under the names of the event values that they are matched with. */
export function namedOperands(trigger: Trigger, context: MissionContext): [string, Operand][] {
  const values = CONDITIONS[trigger.condition]?.values;
  const operands: [string, Operand][] = [];
  trigger.operands.forEach((stored, at) => {
    const value = values ? values[at] : { name: `operand${at}`, kind: 'unknown' };
    if (!value || (stored & 0xffff) === NOT_SET) return;
    operands.push([value.name, value.kind === 'ship' ? objectOperand(stored, context) : stored]);
  });
  return operands;
}

function objectOperand(stored: number, { symbols }: MissionContext): Operand {
  if (stored & ANY_PLAYER) return 'anyPlayer';
  const type = REFERENCE_TAGS[(stored >> 16) & 0xff];
  return type ? symbols.reference(type, stored & 0xffff) : stored;
}

/** `Destroyed of group("Sabres")`. */
export function describeTrigger(trigger: Trigger, context: MissionContext): string {
  const { owner, component } = trigger;
  if (owner === undefined) return `dead ${conditionName(trigger)}`;
  const subject = context.symbols.object(owner);
  if (component !== undefined) subject.component = component;
  return `${conditionName(trigger)} of ${context.printer.expression(subject)}`;
}

export function triggerEntities(
  context: MissionContext,
  routines: readonly Routine[],
  story: StarLancerStory,
): SpatialEntity[] {
  const entities = context.mission.triggers.map((trigger, index) =>
    triggerEntity(trigger, { id: `trigger-${index}`, section: 'triggers', index }, context),
  );
  for (const { id, triggers } of routines) {
    for (const index of triggers) entities[index]!.links.push({ type: 'script', script: id });
  }
  const byId = mapById(entities);
  const linked = new Set<string>();
  for (const { group, causes } of story.waves) {
    for (const { by } of causes) {
      if (linked.has(`${by} ${group}`)) continue;
      linked.add(`${by} ${group}`);
      byId.get(by)?.links.push({ type: 'target', entity: group, label: 'brings' });
    }
  }
  return entities;
}

function triggerEntity(trigger: Trigger, owner: Owner, context: MissionContext): SpatialEntity {
  const { id } = owner;
  const className = conditionName(trigger);
  if (trigger.owner === undefined) {
    const properties: StarLancerTriggerProperties = { dead: true };
    const original = { codeOffset: trigger.codeOffset ?? null };
    return { id, role: 'trigger', class: className, links: [], properties, original };
  }
  const { condition, component, deferred, firings, firingsWhenRearmed } = trigger;
  const repeat = nameIn('repeatModes', trigger.repeat) ?? trigger.repeat;
  if (!CONDITIONS[condition]) context.fault('unknown', owner, `has condition ${condition}`);
  if (typeof repeat === 'number') context.fault('unknown', owner, `has repeat mode ${repeat}`);

  const subject = context.symbols.object(trigger.owner);
  const parent = context.resolve(owner, subject);
  const links: Link[] = [];
  const operands: StarLancerTriggerProperties['operands'] = {};
  for (const [name, operand] of namedOperands(trigger, context)) {
    if (typeof operand !== 'object') operands[name] = operand;
    else {
      const entity = context.resolve(owner, operand);
      operands[name] = entity ?? operand.index;
      if (entity) links.push({ type: 'target', entity, label: name });
    }
  }
  const properties: StarLancerTriggerProperties = { repeat, deferred, operands };
  if (repeat === 'counted') Object.assign(properties, { firings, firingsWhenRearmed });
  if (component !== undefined) properties.component = component;
  const name = subject.name ? `${className}: ${subject.name}` : className;
  const original = { subjectObjectId: trigger.owner };
  const entity: SpatialEntity = {
    id,
    role: 'trigger',
    class: className,
    name,
    links,
    properties,
    original,
  };
  if (parent) entity.parent = parent;
  return entity;
}
