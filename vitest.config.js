import { BaseSequencer } from 'vitest/node';

/** These drive a browser, Godot or many commands. One that started last would keep all waiting. */
const SLOW = /test\/(web|docs|browser|html|cli|godot|fuzz)\b/;

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => SLOW.test(moduleId);
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

// Most tests are over before optimised code has paid for itself. Later Nodes lack this flag.
const optimiseLate = process.versions.node.startsWith('20.') ? ['--interrupt-budget=600000'] : [];

export default {
  test: {
    include: ['{packages,test}/**/*.test.ts'],
    globals: true,
    setupFiles: ['test/runner/setup.ts'],
    // Each worker loads the product once, as plain modules, and keeps it for all its files.
    isolate: false,
    experimental: { viteModuleRunner: false, nodeLoader: false },
    execArgv: [...optimiseLate, '--import', './test/runner/register.js'],
    restoreMocks: true,
    maxWorkers: '100%',
    sequence: { sequencer: SlowFirst },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
};
