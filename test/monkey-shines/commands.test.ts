import { join } from 'node:path';
import { buildFork } from '#test/builders/monkey-shines/fork.js';
import { plainArt, smallWorld } from '#test/builders/monkey-shines/world.js';
import { buildBinHex } from '#test/builders/monkey-shines/wrappers.js';
import { buildZip } from '#test/builders/zip.js';
import { runCli } from '#test/support/cli.js';
import { readFiles, tempFolder } from '#test/support/folders.js';
import { decodePng } from './support.js';

const twins = ['ICN#', 'icn#'].map((type) => ({
  type,
  id: -5,
  name: '../a',
  data: Buffer.from(type),
}));
const fork = buildFork([...smallWorld(), ...plainArt([1]), ...twins]);
const wrapped = buildBinHex({ name: 'Cave', data: Buffer.from('data'), fork });
const folder = tempFolder({
  'cave.hqx': wrapped,
  'stored.zip': buildZip({ 'a.hqx': wrapped, 'b.rsrc': fork }, { stored: true }),
});

test('inspect shows the container, the resources and the screens', () => {
  const { stdout } = runCli(['inspect', join(folder, 'cave.hqx')]);
  for (const line of [
    /BinHex 4/,
    /name: Cave/,
    /PICT +130 +\d+ +320 x 900/,
    /1000 +200, 300 .* 0x0A/,
    /banana/,
  ]) {
    expect(stdout).toMatch(line);
  }
});

test('extract writes the data fork, each resource, and pictures also as PNG', async () => {
  const out = tempFolder();
  expect(runCli(['extract', join(folder, 'cave.hqx'), '-o', out]).status).toBe(0);
  const files = readFiles(join(out, 'cave'));
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining([
      'Cave',
      'ICN#/-5 .._a.bin',
      'icn#-2/-5 .._a.bin',
      'ppat/1000.png',
      'WrLd/1000.bin',
    ]),
  );
  expect(files['Plvl/1001.bin']).toHaveLength(1990);
  expect(await decodePng(files['PICT/130.png'])).toMatchObject({ width: 320, height: 900 });
});

test('an archive that holds worlds unpacked is still an archive', () => {
  const zip = join(folder, 'stored.zip');
  expect(runCli(['inspect', zip]).stdout).toMatch(/members: 2/);
  expect(runCli(['list', zip, '--json']).json.sources).toHaveLength(2);
});
