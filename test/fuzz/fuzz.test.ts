import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { V8_FLAGS } from '#test/support/cli.js';
import { tempFolder } from '#test/support/folders.js';

test('a seeded round of damaged files gives only levels that export, and located errors', () => {
  const script = fileURLToPath(new URL('./run.ts', import.meta.url));
  const node = [...V8_FLAGS, '--import', new URL('../runner/register.js', import.meta.url).href];
  const args = [...node, script, '--seed', '1', '--trials', '60', '--keep', tempFolder()];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stdout + stderr).toContain(': 0 kinds of fault');
  expect(status).toBe(0);
}, 600_000);
