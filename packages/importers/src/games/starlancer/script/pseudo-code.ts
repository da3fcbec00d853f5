import { kept } from '@levelport/core';
import type {
  StarLancerExpression as Expression,
  StarLancerReference as Reference,
  StarLancerStatement as Statement,
} from '../properties.js';
import type { Symbols } from './symbols.js';
import type { Call } from './values.js';

const INDENT = '  ';

/** Writes syntax trees as text. Nothing reads that text back: it is for people. */
export class Printer {
  readonly #labels = new Map<string, string[]>();
  /** What was named since this was last cleared, by the words that were written for it. */
  readonly named = new Map<string, Reference>();

  constructor(private readonly symbols: Symbols) {}

  /** Each line is indented, and ends with a line break. */
  block(statements: readonly Statement[], indent = INDENT): string {
    let text = '';
    for (const statement of statements) text += `${indent}${this.#statement(statement, indent)}\n`;
    return text;
  }

  expression(value: Expression): string {
    switch (value.type) {
      case 'number':
        return value.name?.replaceAll(' ', '') ?? `${value.value}`;
      case 'percent':
        return `${value.value}%`;
      case 'percentOf':
        return `${value.percent}% of ${this.#operand(value.of)}`;
      case 'file':
      case 'text':
        return JSON.stringify(value.value);
      case 'null':
      case 'result':
        return value.type;
      case 'game':
      case 'event':
        return value.name ? `${value.type}.${value.name}` : `${value.type}[${value.index}]`;
      case 'argument':
        return `argument(${value.index})`;
      case 'global':
        return this.#named('global', value);
      case 'lastEvent':
        return `last(${value.condition}, ${this.expression(value.subject)}).${value.value}`;
      case 'binary': {
        const operator = value.float ? `${value.operator}f` : value.operator;
        return `${this.#operand(value.left)} ${operator} ${this.#operand(value.right)}`;
      }
      default: {
        const whole = this.#named(value.type, value);
        this.named.set(whole, value);
        return value.component === undefined ? whole : `${whole}.component(${value.component})`;
      }
    }
  }

  /** What a call is to: `SetAI`, `part("Go home")`. */
  callee(call: Call): string {
    if (call.type !== 'command') return this.expression(call.part);
    return call.name ?? `${call.secondTable ? 'secondCommand' : 'command'}${call.index}`;
  }

  #statement(statement: Statement, indent: string): string {
    switch (statement.type) {
      case 'command':
        return `${this.callee(statement)}(${this.#list(statement.arguments)})`;
      case 'call':
      case 'spawn':
        return `${statement.type} ${this.callee(statement)}(${this.#list(statement.arguments)})`;
      case 'assign': {
        const operator = statement.float ? `${statement.operator}f` : statement.operator;
        return `${this.expression(statement.target)} ${operator} ${this.expression(statement.value)}`;
      }
      case 'return':
        return statement.value ? `return ${this.expression(statement.value)}` : 'return';
      case 'if':
        return this.#if(statement, indent);
      case 'random':
        return this.#random(statement, indent);
    }
  }

  #if({ test, body, otherwise }: Statement & { type: 'if' }, indent: string): string {
    const first = `if (${this.expression(test)}) ${this.#braced(body, indent)}`;
    if (!otherwise) return first;
    const [only] = otherwise;
    const isChain = otherwise.length === 1 && only?.type === 'if';
    return `${first} else ${isChain ? this.#if(only, indent) : this.#braced(otherwise, indent)}`;
  }

  /** Thresholds add up, so each arm is shown with its own share. */
  #random({ arms, otherwise }: Statement & { type: 'random' }, indent: string): string {
    const inner = indent + INDENT;
    let taken = 0;
    let text = 'random {\n';
    for (const { below, body } of arms) {
      const chance = Math.max(0, Math.min(below, 100) - taken);
      taken += chance;
      text += `${inner}${chance}%: ${body ? this.#braced(body, inner) : 'as otherwise'}\n`;
    }
    if (otherwise.length > 0 || arms.some(({ body }) => !body)) {
      text += `${inner}otherwise: ${this.#braced(otherwise, inner)}\n`;
    }
    return `${text}${indent}}`;
  }

  #braced(statements: readonly Statement[], indent: string): string {
    return statements.length > 0 ? `{\n${this.block(statements, indent + INDENT)}${indent}}` : '{}';
  }

  #list(values: readonly Expression[]): string {
    let text = '';
    for (const value of values)
      text += text ? `, ${this.expression(value)}` : this.expression(value);
    return text;
  }

  #operand(value: Expression): string {
    return value.type === 'binary' ? `(${this.expression(value)})` : this.expression(value);
  }

  /** `ship("Yamato")`, with the index too where the name does not tell which is meant. */
  #named(type: Reference['type'] | 'global', { index, name }: Pick<Reference, 'index' | 'name'>) {
    if (name === undefined) return `${type}(${index})`;
    const labels = kept(this.#labels, type, () => []);
    if (labels[index] === undefined) {
      const which = this.symbols.isSharedName(type, name) ? ` #${index}` : '';
      labels[index] = [type, '(', JSON.stringify(name), which, ')'].join('');
    }
    return labels[index];
  }
}
