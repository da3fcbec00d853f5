import { armsOf, type Instruction } from './instructions.js';
import type { Printer } from './pseudo-code.js';
import type { Routine } from './routines.js';

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) =>
  byte.toString(16).toUpperCase().padStart(2, '0'),
);
const MOST_BYTES_SHOWN = 4;
/** Wide enough for so many bytes. */
const BYTES_COLUMN = 13;

const label = (offset: number) => `L${offset}`;

/** A line for each instruction: its offset in the script, its bytes, and what it means. */
export function disassemble(routine: Routine, printer: Printer): string {
  const { instructions, targets, meanings, obstacle, section } = routine;
  const lines: string[] = [];
  instructions.forEach((instruction, index) => {
    const { offset, size, opcode } = instruction;
    if (targets.has(offset)) lines.push(`${label(offset)}:`);
    let bytes = HEX_BYTES[section.bytes[offset]!]!;
    const shown = size > MOST_BYTES_SHOWN ? MOST_BYTES_SHOWN - 1 : size;
    for (let at = 1; at < shown; at++) bytes += ` ${HEX_BYTES[section.bytes[offset + at]!]}`;
    if (shown < size) bytes += ' ..';

    const meaning = meanings[index];
    let operands: string;
    if (!meaning) operands = plainOperands(instruction);
    else if ('arguments' in meaning) operands = ` ${printer.callee(meaning)}`;
    else operands = size > 1 ? ` ${printer.expression(meaning)}` : '';
    lines.push(
      `${`${offset}`.padStart(7)}  ${bytes.padEnd(BYTES_COLUMN)}${opcode.mnemonic}${operands}`,
    );
  });
  if (obstacle) lines.push(`// At ${obstacle.offset}: ${obstacle.reason}.`);
  return lines.length > 0 ? `${lines.join('\n')}\n` : '';
}

function plainOperands(instruction: Instruction): string {
  const { opcode, operand } = instruction;
  if (opcode.layout === 0) return '';
  if (opcode.layout === 1) return ` ${operand}`;
  if (opcode.layout === 'word') return ` ${label(operand)}`;
  const arms = armsOf(instruction).map(({ below, target }) => `below ${below} ${label(target)}, `);
  return ` ${arms.join('')}otherwise ${label(operand)}`;
}
