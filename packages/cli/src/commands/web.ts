import { type Command, InvalidArgumentError } from 'commander';
import { withExamples } from './flags.js';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError('Expected a whole number from 0 to 65535.');
}

export function defineWeb(program: Command): void {
  const command = program
    .command('web')
    .description('serve the converter page to a browser on this computer')
    .option('--port <n>', 'where to listen (default: 7380, or any free port)', parsePort);
  withExamples(command, '--port 8000').action(async ({ port }: { port?: number }) =>
    (await import('../run/web.js')).web(port),
  );
}
