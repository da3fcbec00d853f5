import { installTools, runNode } from './run.js';

installTools();
// No test uses the network, and each of the hundreds of processes would take 50 ms to read these.
delete process.env.NODE_EXTRA_CA_CERTS;
runNode('scripts/build.js', '--no-types');
// Most tests are over before optimised code has paid for itself. Later Nodes lack this flag.
const optimiseLate = process.versions.node.startsWith('20.') ? ['--interrupt-budget=600000'] : [];
runNode(
  ...optimiseLate,
  '--experimental-vm-modules',
  '--no-warnings=ExperimentalWarning',
  'node_modules/jest/bin/jest.js',
  ...process.argv.slice(2),
);
