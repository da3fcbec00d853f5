import type {
  StarLancerAction as Action,
  StarLancerExpression as Expression,
  StarLancerReference as Reference,
} from '@levelport/core';
import { LIMITS } from '@levelport/core';
import { COMMANDS, type Condition, nameIn } from '../tables/index.js';
import { type Arm, armsOf, type Block, type Instruction, type Obstacle } from './instructions.js';
import type { Symbols } from './symbols.js';

/** A statement in the order of the bytecode, before jumps are made into blocks. */
export type Step = { start: number; offset: number } & (
  | { kind: 'action'; action: Action }
  | { kind: 'branch'; test: Expression; target: number }
  | { kind: 'jump'; target: number }
  | { kind: 'random'; arms: Arm[]; target: number }
);

export type Call = Extract<Action, { arguments: unknown }>;

export interface Scope {
  script: Uint8Array;
  symbols: Symbols;
  condition: Condition | undefined;
}

export interface Steps {
  steps: Step[];
  /** By instruction: the value that it pushes without taking any, or the call that it makes. */
  meanings: (Expression | Call | undefined)[];
  obstacle: Obstacle | undefined;
}

/** `percentOf` copies its operand, so a row of them could double a tree again and again. */
const MOST_COPIED_DEPTH = 3;
const GRADE_VARIABLES = new Set(['missionGrade', 'lastGrade']);

/**
 * Runs a block on a stack of expressions. Pushes and operators build them, and every other opcode
 * ends a statement and empties the stack. It goes on past an obstacle, for the call graph's sake.
 */
export function readSteps({ instructions, targets }: Block, scope: Scope): Steps {
  const result: Steps = { steps: [], meanings: [], obstacle: undefined };
  let stack: Expression[] = [];
  const depths: number[] = [];
  let selected: Expression | undefined;
  let start = 0;
  let offset = 0;

  const stumble = (reason: string) => {
    result.obstacle ??= { reason, offset };
  };
  const push = (value: Expression, depth: number) => {
    if (depth > LIMITS.nesting.most) stumble('an expression is nested beyond the limit');
    else depths[stack.push(value) - 1] = depth;
  };
  const pop = (): Expression => {
    if (stack.length === 0) stumble('an operand is missing');
    return stack.pop() ?? { type: 'null' };
  };
  const finish = (step: Step) => {
    if (stack.length > 0) stumble('a value is pushed and never used');
    stack = [];
    result.steps.push(step);
  };
  const act = (action: Action) => finish({ start, offset, kind: 'action', action });

  for (const instruction of instructions) {
    const { operand } = instruction;
    const { operation } = instruction.opcode;
    offset = instruction.offset;
    if (stack.length === 0) start = offset;
    else if (targets.has(offset)) stumble('a jump leads into a statement');

    let meaning: Expression | Call | undefined = pushedValue(instruction, scope);
    if (meaning) {
      if (operation.does === 'select') selected = meaning;
      push(meaning, 1);
    } else if (
      operation.does === 'command' ||
      operation.does === 'call' ||
      operation.does === 'spawn'
    ) {
      // A call gets whatever was pushed: some retail calls are an argument short.
      meaning = callOf(instruction, stack, scope.symbols);
      stack = [];
      act(meaning);
    } else if (operation.does === 'binary') {
      const depth = 1 + Math.max(depths[stack.length - 1] ?? 0, depths[stack.length - 2] ?? 0);
      const [right, left] = [pop(), pop()];
      const { operator, float } = operation;
      const named = operator === '==' || operator === '!=' || /[<>]/.test(operator);
      const shown = named ? withGradeName(right, left) : right;
      push({ type: 'binary', operator, ...(float && { float }), left, right: shown }, depth);
    } else if (operation.does === 'percentOf') {
      const [of, depth = 0] = [stack.at(-1), depths[stack.length - 1]];
      if (!of || depth > MOST_COPIED_DEPTH) stumble('a percentage has no plain operand');
      else push({ type: 'percentOf', percent: operand, of }, depth + 1);
    } else if (operation.does === 'store') {
      const [value, target] = [pop(), pop()];
      const { operator, float } = operation;
      if (target === selected && isVariable(target)) {
        const shown = operator === '=' ? withGradeName(value, target) : value;
        act({ type: 'assign', operator, ...(float && { float }), target, value: shown });
      } else {
        stumble('a store has no target');
        stack = [];
      }
    } else if (operation.does === 'return') {
      act(stack.length > 0 ? { type: 'return', value: pop() } : { type: 'return' });
    } else if (operation.does === 'branch') {
      finish({ start, offset, kind: 'branch', test: pop(), target: operand });
    } else if (operation.does === 'jump') {
      finish({ start, offset, kind: 'jump', target: operand });
    } else if (operation.does === 'random') {
      finish({ start, offset, kind: 'random', arms: armsOf(instruction), target: operand });
    }
    result.meanings.push(meaning);
  }
  return result;
}

function pushedValue(instruction: Instruction, scope: Scope): Expression | undefined {
  const { offset, operand, value } = instruction;
  const { operation } = instruction.opcode;
  const { script, symbols } = scope;
  switch (operation.does) {
    case 'constant':
      return typeof value === 'number' ? { type: 'number', value } : { type: 'null' };
    case 'number':
    case 'percent':
      return { type: operation.does, value: operand };
    case 'file':
    case 'text':
      return { type: operation.does, value: String(value) };
    case 'null':
    case 'result':
      return { type: operation.does };
    case 'variable':
    case 'select':
      return symbols.variable(operation.of, operand, scope.condition);
    case 'reference':
      return symbols.reference(operation.to, operand);
    case 'component':
      return { ...symbols.reference('ship', operand), component: script[offset + 2]! };
    case 'lastEvent':
      return symbols.lastEvent(operand, script[offset + 2]!, script[offset + 3]!);
    default:
      return undefined;
  }
}

function callOf({ opcode, operand }: Instruction, values: Expression[], symbols: Symbols): Call {
  const { operation } = opcode;
  if (operation.does === 'call' || operation.does === 'spawn') {
    const part: Reference = symbols.reference(operation.to, operand);
    return { type: operation.does, part, arguments: values };
  }
  if ('secondTable' in operation) {
    return { type: 'command', index: operand, secondTable: true, arguments: values };
  }
  const command = COMMANDS[operand];
  if (!command) return { type: 'command', index: operand, arguments: values };
  const { name, parameters, enums } = command;
  const nameArgument = (value: Expression, at: number) => {
    const table = enums?.[parameters[at] ?? ''];
    if (table === undefined || value.type !== 'number') return value;
    return table === 'parts' ? symbols.reference('part', value.value) : withName(value, table);
  };
  return {
    type: 'command',
    index: operand,
    name,
    arguments: enums ? values.map(nameArgument) : values,
  };
}

function withName(number: Expression & { type: 'number' }, table: string): Expression {
  const name = nameIn(table, number.value);
  return name === undefined ? number : { type: 'number', value: number.value, name };
}

function withGradeName(value: Expression, other: Expression): Expression {
  const isGrade = other.type === 'game' && GRADE_VARIABLES.has(other.name ?? '');
  return isGrade && value.type === 'number' ? withName(value, 'grades') : value;
}

const isVariable = (value: Expression): value is Extract<Action, { type: 'assign' }>['target'] =>
  value.type === 'global' || value.type === 'game' || value.type === 'argument';
