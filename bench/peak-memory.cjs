// Preloaded into a measured process. Worker threads share its memory, so the main thread reports.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
}
