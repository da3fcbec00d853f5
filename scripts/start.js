import { installTools, runNode } from './run.js';

installTools();
runNode('scripts/build.js');
runNode('dist/cli.js', 'convert', 'samples', '--to', 'json,tiled,png,html', '--output', 'out');
