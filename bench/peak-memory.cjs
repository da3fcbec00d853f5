// Preloaded into a measured process. Worker threads share its memory, so the main thread reports.
const { existsSync, readFileSync, writeSync } = require('node:fs');

/** On Linux, `maxRSS` starts at the size of the process that spawned this one. */
function peakKibibytes() {
  if (!existsSync('/proc/self/status')) return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => writeSync(3, String(peakKibibytes())));
}
