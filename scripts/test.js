import { installTools, runNode } from './run.js';

installTools();
runNode('scripts/build.js', '--no-types');
runNode(
  '--experimental-vm-modules',
  '--no-warnings=ExperimentalWarning',
  'node_modules/jest/bin/jest.js',
  ...process.argv.slice(2),
);
