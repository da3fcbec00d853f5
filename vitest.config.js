import { readFileSync } from 'node:fs';
import { BaseSequencer } from 'vitest/node';

const startsPrograms = ({ moduleId }) =>
  /runCli|spawn\w*\(|programs:|GODOT/.test(readFileSync(moduleId, 'utf8'));

/** Those files are the long ones. A worker also starts a program faster while it is still small. */
class ProgramsFirst extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    return [...sorted.filter(startsPrograms), ...sorted.filter((file) => !startsPrograms(file))];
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
    sequence: { sequencer: ProgramsFirst },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
};
