import { sep } from 'node:path';
import { type Entry, splitPath, withoutExtension } from '@levelport/core';

/** The names on the way from `input` down to `home`, or none where `home` is not below it. */
function pathWithin(input: Entry, home: Entry): string[] {
  const [inputOnDisk = '', ...inputMembers] = input.address;
  const [homeOnDisk = '', ...homeMembers] = home.address;
  const folder = inputOnDisk.endsWith(sep) ? inputOnDisk : inputOnDisk + sep;
  if (homeOnDisk !== inputOnDisk && !homeOnDisk.startsWith(folder)) return [];
  const onDisk = splitPath(homeOnDisk.slice(inputOnDisk.length));
  const withinArchives = homeMembers.flatMap(splitPath);
  return [...onDisk, ...withinArchives.slice(inputMembers.flatMap(splitPath).length)];
}

/** What output is filed under: the source's path within the input, or else its own name. */
export function sourceName(input: Entry, home: Entry): string {
  const within = pathWithin(input, home).join('/') || home.name;
  const isFile = home.kind === 'file' || home.address.at(-1) === '';
  return isFile ? withoutExtension(within) : within;
}
