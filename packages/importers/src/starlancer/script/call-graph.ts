import type {
  StarLancerAction as Action,
  StarLancerCause as Cause,
  StarLancerExpression as Expression,
} from '@levelport/core';
import type { Routine } from './routines.js';
import { idOf } from './symbols.js';

/** Retail missions need a few thousand. */
export const MOST_VISITS = 200_000;
const LONGEST_CHAIN = 64;

/** A statement that can be reached, and one way that it is. */
export interface Reach {
  routine: Routine;
  offset: number;
  action: Action;
  causes: Cause[];
  /** Puts what the caller passed in place of an argument. */
  resolve(value: Expression): Expression;
}

interface Visit {
  routine: Routine;
  via: string[];
  arguments: Expression[];
  firing: number;
  afterSeconds: number | null | undefined;
}

/**
 * Follows calls, spawns and timers from the start parts and from each trigger's code, and gives
 * every statement of interest on the way. Then it gives those of routines that nothing reaches.
 *
 * @returns False if it had to give up.
 */
export function walkCallGraph(
  routines: readonly Routine[],
  isOfInterest: (action: Action) => boolean,
  onReach: (reach: Reach) => void,
): boolean {
  const byId = new Map(routines.map((routine) => [routine.id, routine]));
  const reached = new Set<Routine>();
  let budget = MOST_VISITS;

  function walkFrom(root: Routine, origins: string[]): void {
    const seen = new Set<string>();
    const queue: Visit[] = [
      { routine: root, via: [root.id], arguments: [], firing: 1, afterSeconds: undefined },
    ];
    for (const visit of queue) {
      const { routine, via } = visit;
      const resolve = (value: Expression) =>
        (value.type === 'argument' && visit.arguments[value.index]) || value;
      let { firing } = visit;
      reached.add(routine);
      for (const step of routine.steps) {
        if (--budget < 0) return;
        if (step.kind !== 'action') continue;
        const { action, offset } = step;
        if (via.length === 1 && isCommand(action, 'InterruptTriggerCode')) firing++;
        if (isOfInterest(action)) {
          budget -= origins.length * via.length;
          const causes = origins.map((by) => causeOf(by, visit, firing));
          onReach({ routine, offset, action, causes, resolve });
        }
        const edge = origins.length > 0 && edgeOf(action, resolve);
        const callee = edge && byId.get(edge.to);
        if (!edge || !callee || via.includes(callee.id) || via.length >= LONGEST_CHAIN) continue;
        const afterSeconds = addDelays(visit.afterSeconds, edge.seconds);
        const key = JSON.stringify([callee.id, firing, afterSeconds !== undefined, edge.arguments]);
        budget -= key.length >> 6;
        if (seen.has(key)) continue;
        seen.add(key);
        const next = [...via, callee.id];
        queue.push({ routine: callee, via: next, arguments: edge.arguments, firing, afterSeconds });
      }
    }
  }

  for (const routine of routines) if (routine.part?.runsAtStart) walkFrom(routine, ['start']);
  for (const routine of routines) {
    const origins = routine.triggers.map((index) => `trigger-${index}`);
    if (origins.length > 0) walkFrom(routine, origins);
  }
  for (const routine of routines) if (!reached.has(routine)) walkFrom(routine, []);
  return budget >= 0;
}

export function isCommand(action: Action, name: string): action is Action & { type: 'command' } {
  return action.type === 'command' && action.name === name;
}

function causeOf(by: string, { via, afterSeconds }: Visit, firing: number): Cause {
  return {
    by,
    ...(firing > 1 && by !== 'start' && { firing }),
    via,
    ...(afterSeconds !== undefined && { afterSeconds }),
  };
}

function edgeOf(action: Action, resolve: Reach['resolve']) {
  if (action.type === 'call' || action.type === 'spawn') {
    return { to: idOf(action.part), arguments: action.arguments.map(resolve), seconds: undefined };
  }
  if (!isCommand(action, 'CreateTimer')) return undefined;
  const [, part, time] = action.arguments.map(resolve);
  const index = part?.type === 'part' ? part.index : part?.type === 'number' && part.value;
  if (index === false) return undefined;
  const seconds = time?.type === 'number' ? time.value : null;
  return { to: idOf({ type: 'part', index }), arguments: [], seconds };
}

function addDelays(a: Visit['afterSeconds'], b: Visit['afterSeconds']): Visit['afterSeconds'] {
  if (a === undefined || b === undefined) return a === undefined ? b : a;
  return a === null || b === null ? null : a + b;
}
