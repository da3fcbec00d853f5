// Parsed text takes many times its own size in memory, so it is measured first.
import {
  decodeAs,
  decodeHead,
  decodePlainText,
  encodingByMark,
  fitsEncoding,
  isKnownEncoding,
} from '../bytes/text.js';
import { LevelportError, type Place, type Reporter } from '../diagnostics.js';
import { checkLimit, LIMITS } from '../limits.js';
import { countOf, lineAt } from '../strings.js';
import type { TreeFile } from './tree.js';

/** For a game's scripts and tables, of which the largest are a few megabytes. */
export const MOST_SCRIPT_BYTES = 16 * 2 ** 20;

const DECLARATION_BYTES = 256;

function readWithin(file: TreeFile, mostBytes?: number): Promise<Uint8Array> {
  checkLimit('textBytes', file.size, { file: file.location }, mostBytes);
  return file.read();
}

function contradiction(encoding: string, place: Place): LevelportError {
  return new LevelportError(
    'damaged',
    `This text is not in its stated encoding, "${encoding}".`,
    place,
    'Save it again in that encoding, or correct what names it: its first line, or --encoding.',
  );
}

/** @param named The encoding that the file declares or the user names. A byte-order mark outranks it. */
async function decodeFile(file: TreeFile, bytes: Uint8Array, named?: string): Promise<string> {
  const text = await decodePlainText(bytes, named);
  const stated = encodingByMark(bytes) ?? named;
  if (!stated || fitsEncoding(bytes, stated)) return text;
  throw contradiction(stated, { file: file.location, line: lineAt(text, text.indexOf('\ufffd')) });
}

export async function readText(file: TreeFile, mostBytes?: number): Promise<string> {
  return decodeFile(file, await readWithin(file, mostBytes), file.encoding);
}

/**
 * A text that the level can do without. One that is absent or cannot be read is empty.
 * @param loss What goes missing in the second case, as a sentence.
 */
export async function readTextOrWarn(
  file: TreeFile | undefined,
  loss: string,
  report: Reporter,
): Promise<string> {
  return (file && (await report.salvageAsync(loss, () => readText(file, MOST_SCRIPT_BYTES)))) ?? '';
}

/** JSON and XML fix UTF-8, so the user's encoding is only for a file that breaks that rule. */
const decodeMarkup = (file: TreeFile, bytes: Uint8Array) =>
  decodeFile(file, bytes, file.encoding && fitsEncoding(bytes, 'utf-8') ? 'utf-8' : file.encoding);

export async function readJsonText(file: TreeFile): Promise<string> {
  return decodeMarkup(file, await readWithin(file));
}

export async function readXmlText(file: TreeFile, mostBytes?: number): Promise<string> {
  const bytes = await readWithin(file, mostBytes);
  const { declaredEncoding } = await import('../bytes/xml-declaration.js');
  const declared = declaredEncoding(decodeHead(bytes.subarray(0, DECLARATION_BYTES)));
  // Only a mark can declare UTF-16. .NET names it in files that it saves otherwise.
  if (!declared || encodingByMark(bytes) || /^utf-16/i.test(declared)) {
    return decodeMarkup(file, bytes);
  }
  const place = { file: file.location, line: 1 };
  if (!isKnownEncoding(declared)) {
    throw new LevelportError(
      'unsupported-format',
      `This declares the encoding "${declared}", which levelport does not know.`,
      place,
      'Correct its first line, or save it again as UTF-8.',
    );
  }
  const text = await decodeFile(file, bytes, declared);
  // UTF-8 fits nearly every code page, but comes out garbled.
  const isGarbled = fitsEncoding(bytes, 'utf-8') && text !== decodeAs(bytes, 'utf-8');
  if (isGarbled) throw contradiction(declared, place);
  return text;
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
