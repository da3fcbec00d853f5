import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeFileError, LevelportError, Reporter } from '@levelport/core';
import { RemapStarter, readRemap } from '@levelport/exporters/remap';
import { findTasks } from '../batch/find-tasks.js';
import { SourceOpener } from '../batch/open-source.js';
import { loadTask } from '../batch/run-task.js';
import type { Work } from '../batch/task.js';
import type { ConvertFlags } from '../commands/convert.js';
import { conclude } from '../report/diagnostics.js';
import { plain, printJson, printResult } from '../report/terminal.js';

export async function writeRemap(inputs: string[], flags: ConvertFlags, work: Work): Promise<void> {
  const file = typeof flags.writeRemap === 'string' ? flags.writeRemap : 'remap.json';
  const opener = new SourceOpener();
  const { tasks, diagnostics } = await findTasks(inputs, flags, work, opener);
  const starter = new RemapStarter();
  const levels = [];
  for (const task of tasks) {
    const { id, title, game, source } = task;
    const report = new Reporter();
    let status = 'ok';
    try {
      starter.add((await loadTask(task, { ...work, remap: undefined }, opener, report)).data.level);
    } catch (error) {
      status = 'failed';
      report.add(LevelportError.from(error, { file: source }).toDiagnostic());
    }
    levels.push({
      id,
      title,
      game,
      source,
      status,
      files: [file],
      diagnostics: report.diagnostics,
    });
  }
  if (levels.some(({ status }) => status === 'ok')) {
    await writeNewFile(file, starter.text(), work.force);
    if (!flags.json && !flags.quiet) printResult(plain(file));
  }
  if (flags.json) printJson({ levels, diagnostics });
  conclude([...diagnostics, ...levels.flatMap((level) => level.diagnostics)], flags);
}

/** The file is the user's from now on, so it stays out of the ledger. */
async function writeNewFile(file: string, text: string, force: boolean): Promise<void> {
  if (existsSync(file) && !(force && (await readRemap(file).catch(() => false)))) {
    const hint = 'Name another file. --force replaces it only if it is a remap file.';
    throw new LevelportError('would-overwrite', 'This file exists already.', { file }, hint);
  }
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  } catch (error) {
    throw describeFileError(error, 'write', file);
  }
}
