import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../paths.js';

function newestChange(path) {
  const stats = statSync(path);
  if (!stats.isDirectory()) return path.endsWith('.generated.js') ? 0 : stats.mtimeMs;
  return Math.max(0, ...readdirSync(path).map((name) => newestChange(join(path, name))));
}

/** Whether a generated file is missing, or older than any of the files or folders it comes from. */
export function isStale(output, inputs) {
  if (!existsSync(fromRoot(output))) return true;
  const written = statSync(fromRoot(output)).mtimeMs;
  return inputs.some((input) => newestChange(fromRoot(input)) > written);
}
