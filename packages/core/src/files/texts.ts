// Parsed text takes many times its own size in memory, so it is measured first.
import { countOf, decodeText, lineAt } from '../bytes/text.js';
import { LevelportError, type Place } from '../diagnostics.js';
import { checkLimit, LIMITS } from '../limits.js';
import type { TreeFile } from './tree.js';

/** For a game's scripts and tables, of which the largest are a few megabytes. */
export const MOST_SCRIPT_BYTES = 16 * 2 ** 20;

export async function readText(file: TreeFile, mostBytes?: number): Promise<string> {
  checkLimit('textBytes', file.size, { file: file.location }, mostBytes);
  return decodeText(await file.read());
}

/** Counts parts by the marks that start them. A mark within a string counts too, which errs safely. */
export function checkPartCount(text: string, marks: string, most: number, place: Place): void {
  if (text.length <= most) return;
  const count = [...marks].reduce((sum, mark) => sum + countOf(text, mark), 0);
  checkLimit('textParts', count, place, most);
}

export function checkJsonSize(text: string, file: string): void {
  const { most } = LIMITS.textParts;
  checkLimit('textBytes', text.length, { file });
  checkPartCount(text, '{[', most / 2, { file, structure: 'objects and lists' });
  checkPartCount(text, '"', 2 * most, { file, structure: 'quotes' });
  checkPartCount(text, ',', most + LIMITS.gridCells.most, { file, structure: 'values' });
}

export function parseJson(text: string, file: string): unknown {
  checkJsonSize(text, file);
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = lineAt(text, Number(position ?? text.length));
    throw new LevelportError(
      'damaged',
      `This is not valid JSON (${message.replace(/\s+/g, ' ')}).`,
      { file, ...((position || message.includes('end of')) && { line }) },
      'The file is cut off, or was edited by hand.',
    );
  }
}
