import type { Folder, TreeFile } from '@levelport/core';

/** macOS leaves a `._` twin beside each file that it copies to another system. */
const isMacTwin = (name: string): boolean => name.startsWith('._');

/** Every name of an archive is tested many times, so one letter is compared before any text is made. */
const endsWith = (name: string, ending: string) =>
  (name.charCodeAt(name.length - 1) | 0x20) === (ending.charCodeAt(ending.length - 1) | 0x20) &&
  name.slice(-ending.length).toLowerCase() === ending;

/**
 * Whether a name has one of the extensions, in any case, and is no twin of such a file.
 * @param extensions In lower case, each with its dot.
 */
export function hasExtension(name: string, ...extensions: string[]): boolean {
  return extensions.some((extension) => endsWith(name, extension)) && !isMacTwin(name);
}

export const filesWithExtension = (folder: Folder, ...extensions: string[]): TreeFile[] =>
  folder.files().filter(({ name }) => hasExtension(name, ...extensions));
