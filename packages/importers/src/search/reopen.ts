import { join, relative, resolve } from 'node:path';
import {
  type Address,
  type DiskObserver,
  type Entry,
  LevelportError,
  openDiskEntry,
  Reporter,
} from '@levelport/core';
import { HEAD_BYTES, type Source } from '../importer.js';
import { IMPORTERS } from '../importers.js';
import { claimFile, claimUnknownFile } from './claims.js';
import { openMembers } from './open-path.js';
import type { Find } from './search.js';

/** How a claim came about, as plain data that can be sent to a worker. */
export interface ClaimTicket {
  importer: string;
  /** The file or folder on disk, as the user would write it. */
  location: string;
  members: Address;
  kind: Entry['kind'];
  named: boolean;
}

/** @param input The path that the search started from. */
export function ticketFor({ importer, subject, named }: Find, input: string): ClaimTicket {
  const [onDisk = '', ...members] = subject.address;
  const location = join(input, relative(resolve(input), onDisk));
  return { importer: importer.name, location, members, kind: subject.kind, named };
}

/** Makes a claim again. Its diagnostics were heard the first time. */
export async function reclaim(ticket: ClaimTicket, observer?: DiskObserver): Promise<Source[]> {
  const importers = IMPORTERS.filter(({ name }) => name === ticket.importer);
  const context = { named: ticket.named, report: new Reporter() };
  const subject = await openMembers(
    openDiskEntry(ticket.location, observer),
    ticket.members,
    ticket.kind,
  );
  if (subject.kind === 'folder') return (await importers[0]?.claimFolder?.(subject, context)) ?? [];
  const head = await subject.readRange(0, HEAD_BYTES);
  const claim =
    (await claimFile(importers, subject, head, context)) ??
    (await claimUnknownFile(importers, subject, context));
  if (claim) return [claim.source];
  throw changedMeanwhile(subject.location);
}

export function changedMeanwhile(file: string): LevelportError {
  return new LevelportError(
    'read-failed',
    'It changed while it was being read.',
    { file },
    'Run again.',
  );
}
