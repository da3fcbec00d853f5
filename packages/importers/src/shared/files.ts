import {
  type Entry,
  type Folder,
  MOST_SCRIPT_BYTES,
  type Reporter,
  readText,
  type TreeFile,
} from '@levelport/core';

/** macOS leaves a `._` twin beside each file that it copies to another system. */
export const isMacTwin = (name: string): boolean => name.startsWith('._');

/**
 * Whether a name has one of the extensions, in any case, and is no twin of such a file.
 * @param extensions In lower case, each with its dot.
 */
export function hasExtension(name: string, ...extensions: string[]): boolean {
  return extensions.includes(name.slice(name.lastIndexOf('.')).toLowerCase()) && !isMacTwin(name);
}

export const filesWithExtension = (folder: Folder, ...extensions: string[]): TreeFile[] =>
  folder.files().filter(({ name }) => hasExtension(name, ...extensions));

/** True for an opened archive too, but not for its file on disk. */
export const isInArchive = ({ address }: Entry): boolean => address.length > 1;

/** Whether a folder is an opened archive. */
export const isArchiveRoot = ({ address }: Folder): boolean => address.at(-1) === '';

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

/** The quick test for JSON or XML: a bracket, or white space or a byte-order mark before one. */
export const mayBeMarkup = ([first = 0]: Uint8Array) =>
  first <= 0x20 || first >= 0x80 || '{<'.includes(String.fromCharCode(first));
