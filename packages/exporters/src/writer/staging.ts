import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { kill, pid } from 'node:process';
import { setTimeout } from 'node:timers/promises';
import { threadId } from 'node:worker_threads';
import { describeFileError, type OutputFile, systemErrorCode } from '@levelport/core';
import { LEDGER_FOLDER, newDigest, type WrittenFile } from './ledger.js';

/** On Windows, a virus scanner or a preview holds a new file for a moment. */
const LOCK_CODES = new Set(['EPERM', 'EBUSY', 'EACCES']);
const RETRY_DELAYS_MS = [10, 30, 100, 300, 600];

let stagedCount = 0;

const stagingFolder = (root: string) => join(root, LEDGER_FOLDER, 'staging');

/** Node's own `recursive` tries for ever where a parent exists but takes no new folder, as /proc. */
export function makeFolder(path: string): void {
  if (!fs.existsSync(dirname(path)) && dirname(path) !== path) makeFolder(dirname(path));
  try {
    fs.mkdirSync(path);
  } catch (error) {
    if (!fs.existsSync(path) || !fs.statSync(path).isDirectory()) throw error;
  }
}

export async function renameWithRetry(
  from: string,
  to: string,
  rename = fs.renameSync,
): Promise<void> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return rename(from, to);
    } catch (error) {
      if (!LOCK_CODES.has(systemErrorCode(error) ?? '')) throw error;
      await setTimeout(delay);
    }
  }
  rename(from, to);
}

export interface StagedFile extends Omit<WrittenFile, 'path'> {
  temporary: string;
}

/** Holds files under temporary names, so that none is ever half written under its own. */
export class Staging {
  readonly #left = new Set<string>();

  constructor(private readonly root: string) {
    makeFolder(stagingFolder(root));
  }

  async add(contents: OutputFile['contents']): Promise<StagedFile> {
    const temporary = join(stagingFolder(this.root), `${pid}-${threadId}-${stagedCount++}`);
    const digest = newDigest();
    const descriptor = fs.openSync(temporary, 'w');
    this.#left.add(temporary);
    try {
      const whole = typeof contents === 'string' ? Buffer.from(contents) : contents;
      for await (const chunk of ArrayBuffer.isView(whole) ? [whole] : whole) {
        digest.update(chunk);
        fs.writeFileSync(descriptor, chunk);
      }
      const { size, mtimeMs } = fs.fstatSync(descriptor);
      return { temporary, digest: digest.digest('hex'), size, modifiedMs: mtimeMs };
    } finally {
      fs.closeSync(descriptor);
    }
  }

  async publish({ temporary }: StagedFile, target: string): Promise<void> {
    await renameWithRetry(temporary, target);
    this.#left.delete(temporary);
  }

  discard(): void {
    for (const temporary of this.#left) fs.rmSync(temporary, { force: true });
  }
}

/** Fails for an output folder that cannot be written, before any work is spent on it. */
export function checkWritable(root: string): void {
  try {
    makeFolder(stagingFolder(root));
    for (const folder of [root, stagingFolder(root)]) fs.accessSync(folder, fs.constants.W_OK);
  } catch (error) {
    throw describeFileError(error, 'write', root);
  }
}

function isRunning(processId: number): boolean {
  try {
    return kill(processId, 0);
  } catch (error) {
    return systemErrorCode(error) === 'EPERM';
  }
}

/** Removes what killed runs, and this run's stopped workers, left half written. */
export function sweepStaging(root: string): void {
  const folder = stagingFolder(root);
  try {
    for (const name of fs.readdirSync(folder)) {
      const owner = Number.parseInt(name, 10);
      if (owner === pid || !isRunning(owner)) fs.rmSync(join(folder, name), { force: true });
    }
  } catch {
    // There is no such folder yet, or it is not ours to clear; a write will say which.
  }
}
