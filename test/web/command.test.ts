import { once } from 'node:events';
import { get } from 'node:http';
import { runCli } from '../support/cli.js';
import { serveConverter } from '../support/converter.js';

const server = await serveConverter();
afterAll(() => server.stop());

async function statusOf(path) {
  const [response] = await once(get(server.url, { path, agent: false }), 'response');
  return response.resume().statusCode;
}

test('serves the page on the loopback address, and nothing beside it', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  for (const path of ['/', '/page.js?a', '/samples/court.pk3'])
    expect(await statusOf(path)).toBe(200);
  for (const path of ['/../cli.js', '/%2e%2e/cli.js', '/parts', '/%'])
    expect(await statusOf(path)).toBe(404);
});

test('says when its port is taken', () => {
  const { status, stderr } = runCli(['web', '--port', new URL(server.url).port]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('it is in use')]);
});
