import type { StarLancerExpression as Expression } from '@levelport/core';
import type { Faults } from '../faults.js';
import type { Mission } from '../mission/records.js';
import { COMMANDS } from '../tables/index.js';
import type { Printer } from './pseudo-code.js';
import { placeInScript, type Routine } from './routines.js';
import type { Call } from './steps.js';
import type { Symbols } from './symbols.js';

const REFERENCE_TYPES = [
  'ship',
  'group',
  'squad',
  'curve',
  'part',
  'secondPart',
  'record19',
  'object',
  'global',
] as const;
const IS_REFERENCE = new Set<string>(REFERENCE_TYPES);

type Reference = { type: (typeof REFERENCE_TYPES)[number]; index: number };

/** The records that an instruction names. A timer's part is only a number until its call is met. */
export function referenceIn(meaning: Expression | Call | undefined): Reference | undefined {
  if (!meaning) return undefined;
  if (meaning.type === 'command') return meaning.arguments.find(isPart);
  if (meaning.type === 'call' || meaning.type === 'spawn') return meaning.part;
  if (meaning.type === 'lastEvent') return meaning.subject;
  return IS_REFERENCE.has(meaning.type) ? (meaning as Reference) : undefined;
}

const isPart = (value: Expression): value is Expression & Reference => value.type === 'part';

/** Notes the routines that are no statements, and the references and calls that do not fit. */
export function checkRoutines(
  routines: readonly Routine[],
  context: { mission: Mission; symbols: Symbols; printer: Printer; faults: Faults },
): void {
  const { mission, symbols, printer, faults } = context;
  for (const routine of routines) {
    const { id, obstacle, instructions, meanings } = routine;
    if (obstacle) {
      const place = placeInScript(routine, obstacle.offset);
      faults.add('unstructured', `in ${id}, ${obstacle.reason}`, place);
    }
    meanings.forEach((meaning, index) => {
      const place = () => placeInScript(routine, instructions[index]!.offset);
      const reference = referenceIn(meaning);
      if (reference && !symbols.exists(reference.type, reference.index)) {
        faults.add('dangling', `${id} names ${reference.type} ${reference.index}`, place());
      }
      if (!meaning || !('arguments' in meaning)) return;
      if (meaning.type === 'command' && !meaning.name && !meaning.secondTable) {
        faults.add('unknown', `${id} uses command ${meaning.index}`, place());
      }
      const given = meaning.arguments.length;
      const wanted = parameterCount(meaning, mission) ?? given;
      if (given === wanted) return;
      const what = `${id} gives ${printer.callee(meaning)} ${given} of ${wanted}`;
      faults.add(given < wanted ? 'shortCall' : 'longCall', what, place());
    });
  }
}

function parameterCount(call: Call, { parts, secondParts }: Mission): number | undefined {
  if (call.type === 'command') {
    return call.secondTable ? undefined : COMMANDS[call.index]?.parameters.length;
  }
  return (call.part.type === 'part' ? parts : secondParts)[call.part.index]?.argumentCount;
}
