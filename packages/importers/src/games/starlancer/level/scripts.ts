import { counted, type Link, type Script } from '@levelport/core';
import type { Trigger } from '../mission/records.js';
import type { StarLancerRoutine, StarLancerScriptProperties } from '../properties.js';
import type { Routine } from '../script/routines.js';
import { idOf } from '../script/symbols.js';
import { partRunBy } from '../script/values.js';
import { nameIn } from '../tables/index.js';
import type { MissionContext } from './context.js';
import { describeTrigger, namedOperands } from './triggers.js';

/** A routine as pseudo-code with a syntax tree or, failing that, as a listing. */
export function scriptOf(routine: Routine, context: MissionContext): Script {
  const { id, offset, part, body, obstacle } = routine;
  const triggers = routine.triggers.map((index) => context.mission.triggers[index]!);
  context.printer.named.clear();
  const heading = part
    ? partHeading(routine)
    : triggers.map((trigger) => triggerHeading(trigger, context)).join('\n');
  const code = body ? context.printer.block(body) : context.disassembler.list(routine);
  const mentions = mentionsOf(context);
  const properties: StarLancerScriptProperties = {};
  if (offset !== undefined) properties.offset = offset;
  if (part) {
    properties.runsAtStart = part.runsAtStart;
    properties.argumentCount = part.argumentCount;
  }
  if (obstacle) properties.notStructured = obstacle.reason;
  const script: Script = {
    id,
    name: triggers[0] ? `on ${describeTrigger(triggers[0], context)}` : (part?.name ?? id),
    language: body ? 'starlancer-pseudo-code' : 'starlancer-listing',
    text: `${heading} {\n${code}}\n`,
    links: linksOf(routine, context),
    ...(mentions && { mentions }),
    properties,
  };
  if (body) script.syntaxTree = { type: 'routine', body } satisfies StarLancerRoutine;
  return script;
}

/** Every routine's instructions, as one text. */
export function disassemblyText(
  routines: readonly Routine[],
  scripts: readonly Script[],
  { disassembler }: MissionContext,
): string {
  const listings = routines.map((routine, index) => {
    const name = routine.part ? JSON.stringify(scripts[index]!.name) : scripts[index]!.name;
    return `// ${routine.id}: ${name}\n${disassembler.list(routine)}`;
  });
  return listings.join('\n');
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

/** To the parts that it runs. */
function linksOf({ steps }: Routine, { symbols }: MissionContext): Link[] {
  let links: Map<string, Link> | undefined;
  for (const step of steps) {
    const call = step.kind === 'action' && 'arguments' in step.action ? step.action : undefined;
    const part = call && partRunBy(call);
    if (!part || !symbols.exists(part.type, part.index)) continue;
    const [script, label] = [idOf(part), call.type === 'command' ? 'timer' : call.type];
    links ??= new Map();
    links.set(`${label} ${script}`, { type: 'script', script, label });
  }
  return links ? [...links.values()] : [];
}

/** The entities and parts that the printer has just named. */
function mentionsOf({ printer, symbols }: MissionContext): Script['mentions'] {
  let mentions: Script['mentions'];
  for (const [words, named] of printer.named) {
    if (named.type === 'record19' || !symbols.exists(named.type, named.index)) continue;
    const isPart = named.type === 'part' || named.type === 'secondPart';
    mentions ??= {};
    mentions[words] = isPart ? { script: idOf(named) } : { entity: idOf(named) };
  }
  return mentions;
}
