import { join } from 'node:path';
import { host } from '@levelport/core';
import { Finder } from '@levelport/importers';
import { packWith7Zip } from '#test/builders/archives/seven-zip.js';
import { buildFork } from '#test/builders/monkey-shines/fork.js';
import { smallWorld } from '#test/builders/monkey-shines/world.js';
import { tempFolder } from '#test/support/folders.js';

test('a worker lists and unpacks a solid archive once for all its sources', async () => {
  const worlds = [1, 2, 3, 4].map((number) => [`${number}/Cave.rsrc`, buildFork(smallWorld())]);
  const folder = tempFolder({ 'a.7z': await packWith7Zip(Object.fromEntries(worlds), '-t7z') });
  const tickets = [];
  for await (const { claim } of new Finder({}).search([join(folder, 'a.7z')], {
    onDiagnostic() {},
  }))
    tickets.push(claim.ticket);
  expect(tickets).toHaveLength(4);

  const starts = vi.spyOn(host, 'loadSevenZip');
  const [worker, observer] = [new Finder({}).stayOpen(), { read() {} }];
  for (const ticket of tickets) expect(await worker.reclaim(ticket, observer)).toHaveLength(1);
  expect(starts).toHaveBeenCalledTimes(2);
  starts.mockRestore();
});
