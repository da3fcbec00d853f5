import { LevelportError } from '@levelport/core';
import { conclude } from './diagnostics.js';
import { printJson } from './terminal.js';

/** Reports an error that ended a command early, in the shape that the command would have printed. */
export function reportFatal(error: unknown, args: readonly string[]): void {
  const diagnostics = [LevelportError.from(error).toDiagnostic()];
  if (args.includes('--json'))
    printJson({ [args[2] === 'list' ? 'sources' : 'levels']: [], diagnostics });
  conclude(diagnostics, { verbose: args.includes('--verbose') || args.includes('-v') });
}
