import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** What the tests themselves run with, for the processes that tests start. */
export const V8_FLAGS = process.execArgv.filter((flag) => flag.startsWith('--interrupt-budget'));

/** Runs the built command. `json` is its standard output, parsed. */
export function runCli(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...V8_FLAGS, CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}
