import type { StarLancerRoutine, StarLancerScriptProperties } from '@levelport/core';
import { counted, type Link, type Script } from '@levelport/core';
import type { Trigger } from '../mission/records.js';
import { referenceIn } from '../script/check-routines.js';
import { disassemble } from '../script/disassembly.js';
import type { Routine } from '../script/routines.js';
import { nameIn } from '../tables/index.js';
import { AREA_ID, type MissionContext } from './context.js';
import { describeTrigger, namedOperands } from './triggers.js';

/** A routine as pseudo-code with a syntax tree or, failing that, as a listing. */
export function scriptOf(routine: Routine, context: MissionContext): Script {
  const { id, offset, part, body, obstacle } = routine;
  const triggers = routine.triggers.map((index) => context.mission.triggers[index]!);
  const disassembly = disassemble(routine, context.printer);
  const heading = part
    ? partHeading(routine)
    : triggers.map((trigger) => triggerHeading(trigger, context)).join('\n');
  const syntaxTree: StarLancerRoutine | undefined = body && { type: 'routine', body };
  const properties: StarLancerScriptProperties = {
    ...(offset !== undefined && { offset }),
    ...(part && { runsAtStart: part.runsAtStart, argumentCount: part.argumentCount }),
    ...(obstacle && { notStructured: obstacle.reason }),
    disassembly,
  };
  return {
    id,
    name: triggers[0] ? `on ${describeTrigger(triggers[0], context)}` : (part?.name ?? id),
    language: body ? 'starlancer-pseudo-code' : 'starlancer-listing',
    text: `${heading} {\n${body ? context.printer.block(body) : disassembly}}\n`,
    ...(syntaxTree && { syntaxTree }),
    links: linksOf(routine, context),
    properties,
  };
}

function partHeading({ id, part }: Routine): string {
  const { name = id, argumentCount, runsAtStart } = part!;
  const takes = argumentCount > 0 ? ` (${counted(argumentCount, 'argument')})` : '';
  return `part ${JSON.stringify(name)}${takes}${runsAtStart ? ' at start' : ''}`;
}

function triggerHeading(trigger: Trigger, context: MissionContext): string {
  const mode = nameIn('repeatModes', trigger.repeat) ?? `repeat ${trigger.repeat}`;
  const repeat = mode === 'counted' ? counted(trigger.firings, 'time') : mode;
  const operands = namedOperands(trigger, context).map(
    ([name, value]) =>
      `${name} = ${typeof value === 'object' ? context.printer.expression(value) : value}`,
  );
  const where = operands.length > 0 ? ` where ${operands.join(', ')}` : '';
  return `on ${describeTrigger(trigger, context)} ${repeat}${where}`;
}

/** To the parts that it runs, and to the entities that it names. */
function linksOf({ meanings }: Routine, { symbols }: MissionContext): Link[] {
  const links = new Map<string, Link>();
  for (const meaning of meanings) {
    const target = referenceIn(meaning);
    if (!target || !symbols.exists(target.type, target.index)) continue;
    const id = `${target.type}-${target.index}`;
    if (target.type === 'part' || target.type === 'secondPart') {
      const label = meaning!.type === 'command' ? 'timer' : meaning!.type;
      links.set(`${label} ${id}`, { type: 'script', script: id, label });
    } else if (target.type !== 'global' && target.type !== 'record19') {
      links.set(id, { type: 'target', area: AREA_ID, entity: id });
    }
  }
  return [...links.values()];
}
