import { installTools, runNode } from './run.js';

const { npm_config_global: global, npm_config_install_links: installLinks } = process.env;

// Without --install-links, npm would link the command to a temporary clone and then delete that.
if (global === 'true' && installLinks !== 'true') {
  console.error('To install levelport globally from its source, add --install-links.');
  process.exit(1);
}
installTools();
runNode('scripts/build.js');
