import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fromRoot } from './paths.js';

/** Runs Node in the checkout, and stops this script if that fails. */
export function runNode(...args) {
  const { status } = spawnSync(process.execPath, args, { cwd: fromRoot(), stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs the build's own tools, if they are not there yet. Only works under `npm run`. */
export function installTools() {
  if (existsSync(fromRoot('node_modules/esbuild'))) return;
  // In a global install from git, npm passes its own --global on to this one.
  const here = ['--global=false', '--location=project', '--prefix', fromRoot()];
  runNode(process.env.npm_execpath, 'ci', ...here, '--include=dev', '--ignore-scripts');
}
