#!/usr/bin/env node
// Nothing else is loaded before this check, since an older Node fails on the rest in obscure ways.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major === 20 ? minor >= 15 : major === 22 ? minor >= 2 : major > 22) {
  // From Node 22 on, compiled code is kept between runs.
  const { enableCompileCache } = (await import('node:module')) as { enableCompileCache?(): void };
  enableCompileCache?.();
  if (['convert', 'thumbnail', 'check'].includes(process.argv[2] ?? ''))
    (await import('./batch/threads.js')).startFirstThread();
  await (await import('./main.js')).main();
} else {
  console.error(
    `error: This is Node ${process.versions.node}, and levelport needs Node 20.15 or a later 20, or else 22.2 or later. [missing-dependency]`,
  );
  process.exitCode = 1;
}

export {};
