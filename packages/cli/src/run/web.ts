import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { LevelportError } from '@levelport/core';
import { printMessage, printResult } from '../report/terminal.js';

const LOOPBACK = '127.0.0.1';
const USUAL_PORT = 7380;

/** The build puts the page beside this file. */
const SITE = new URL('./web/', import.meta.url);

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
};

/** Only what the build wrote is served, so no request can name another file. */
function siteServer() {
  const paths = readdirSync(SITE, { recursive: true, encoding: 'utf8' });
  const known = new Set(paths.map((path) => path.replaceAll('\\', '/')));
  return createServer(async ({ method, url = '/' }: IncomingMessage, response: ServerResponse) => {
    if (method !== 'GET' && method !== 'HEAD')
      return void response.writeHead(405, { allow: 'GET, HEAD' }).end();
    const path = url.split('?')[0]!.slice(1) || 'index.html';
    const bytes = known.has(path) && (await readFile(new URL(path, SITE)).catch(() => undefined));
    if (!bytes) return void response.writeHead(404).end('Not found');
    response.setHeader('content-type', TYPES[extname(path)] ?? 'application/octet-stream');
    // The name of a part changes with its contents.
    response.setHeader('cache-control', path.startsWith('parts/') ? 'max-age=86400' : 'no-cache');
    response.end(bytes);
  });
}

export async function web(port?: number): Promise<void> {
  const server = siteServer();
  const listen = (wanted: number) => once(server.listen(wanted, LOOPBACK), 'listening');
  try {
    await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const message = `Cannot listen on port ${port ?? USUAL_PORT}: ${code === 'EADDRINUSE' ? 'it is in use' : code}.`;
    throw new LevelportError('invalid-option', message, {}, 'Choose another with --port.');
  }
  printResult(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
  printMessage('Open that address in a browser on this computer. Ctrl+C stops the server.');
}
