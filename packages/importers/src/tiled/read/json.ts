import { decodeText, LevelportError, lineAt, type TreeFile } from '@levelport/core';
import { Fields } from './fields.js';

export function parseJsonText(text: string, file: string): Fields {
  let value: unknown;
  try {
    // Tiled itself writes control characters into strings unescaped.
    value = JSON.parse(
      text.replace(/[^\t\n\r -\uffff]/g, (raw) => JSON.stringify(raw).slice(1, -1)),
    );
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
  return new Fields(value, { file });
}

export async function parseJson(file: TreeFile): Promise<Fields> {
  return parseJsonText(decodeText(await file.read()), file.location);
}
