import { installTools, runNode } from './run.js';

installTools();
// No test uses the network, and each of the hundreds of processes would take 50 ms to read these.
delete process.env.NODE_EXTRA_CA_CERTS;
runNode('scripts/build.js', '--no-types');
runNode('node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2));
