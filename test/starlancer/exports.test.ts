import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { rotate } from '@levelport/core';
import { validateBytes } from 'gltf-validator';
import { buildBigf, packRefPack } from '#test/builders/starlancer/archive.js';
import { command, ship } from '#test/builders/starlancer/code.js';
import { CONVOY } from '#test/builders/starlancer/convoy.js';
import { buildMission } from '#test/builders/starlancer/mission.js';
import { runCli } from '#test/support/cli.js';
import { readFiles, tempFolder } from '#test/support/folders.js';
import { codesOf, exportFiles, load } from '#test/support/levels.js';
import { describeWith } from '#test/support/outside.js';
import { readWithTiled } from '#test/support/tiled.js';
import { loadBuilt } from './support.js';

test('level.json reads back as the same level', async () => {
  const convoy = await loadBuilt(CONVOY);
  const { level } = await load((await exportFiles(convoy, 'json')).files);
  expect(level).toEqual(convoy.level);
});

test('glTF has a valid node for each ship, named, placed and turned', async () => {
  const ships = [
    { name: 'Player', at: [100, -20, 300], yaw: 90 },
    { name: 'Other', at: [0, 0, 0], yaw: 0 },
  ];
  const { files } = await exportFiles(await loadBuilt({ ships }), 'gltf');
  const glb = new Uint8Array(files['built.glb']);
  expect((await validateBytes(glb)).issues.numErrors).toBe(0);
  const nodes = (await new NodeIO().readBinary(glb)).getRoot().listNodes();
  const [player, other] = ships.map(({ name }) => nodes.find((node) => node.getName() === name));
  const [east, up, south] = player.getWorldTranslation();
  expect([east, up, south]).toEqual([100, 20, -300].map((value) => expect.closeTo(value)));
  // Whichever axis of a node is its nose, that of a ship at yaw 0 points along the game's +Z.
  const axes = [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 0, 1],
    [0, 0, -1],
  ];
  const nose = axes.find((axis) => rotate(other.getWorldRotation(), axis)[2] < -0.99);
  expect(rotate(player.getWorldRotation(), nose)[0]).toBeCloseTo(1);
});

describeWith({ programs: ['tiled'] }, 'Tiled', () => {
  test('reads a map for each site, with objects, paths and links', async () => {
    const { files } = await exportFiles(await loadBuilt(CONVOY), 'tiled');
    const maps = Object.keys(files).filter((path) => path.endsWith('.tmx'));
    expect(maps.sort()).toEqual([
      'main-site-1.tmx',
      'main-site-2.tmx',
      'main-site-3.tmx',
      'main.tmx',
    ]);
    const { layers } = readWithTiled(join(tempFolder(files), 'main-site-2.tmx'));
    const objects = layers.flatMap((layer) => layer.objects);
    const named = (name) => objects.find((object) => object.name === name);
    const linksOf = (name) =>
      named(name)
        .properties.filter(({ type }) => type === 'object')
        .map(({ value }) => value);
    expect(named('Volkhov')).toMatchObject({ point: true });
    expect(named('Convoy lane').polyline).toHaveLength(4);
    expect(linksOf('Destroyed: Vultures')).toEqual(
      expect.arrayContaining([named('Vultures').id, named('Raider flagship').id]),
    );
  });
});

describe('the command line', () => {
  const faulty = buildMission({
    ships: [{ name: 'Player' }],
    triggers: [{ on: 'Destroyed' }],
    parts: [{ code: [command('SetPlayerTarget', ship(99))] }],
  });
  const folder = tempFolder({
    'mod.hog': buildBigf([['mission7.dte', packRefPack(faulty)]]),
    'packed.dte': packRefPack(faulty),
  });
  const run = (...args) => runCli(args, { cwd: folder });

  test('check reports dead triggers, dangling references and short calls', () => {
    const { status, json } = run('check', 'mod.hog', '--json');
    expect(codesOf(json.levels[0].diagnostics).sort()).toEqual([
      'argument-count',
      'dangling-reference',
      'dead-trigger',
    ]);
    expect([status, run('check', 'mod.hog', '--strict').status]).toEqual([0, 1]);
  });

  test("inspect shows an archive's members, and a mission's sections and code", () => {
    expect(run('inspect', 'mod.hog').stdout).toMatch(/mission7\.dte .* packed/);
    expect(run('inspect', 'mod.hog/mission7.dte').stdout).toMatch(
      /flightGroups.*SetPlayerTarget\(ship\(99\)\).*push_ship/s,
    );
  });

  test('extract expands a mission, from an archive or on its own', () => {
    run('extract', 'mod.hog', '-o', 'a');
    run('extract', 'packed.dte', '-o', 'b');
    const missionsIn = (out) =>
      Object.entries(readFiles(join(folder, out)))
        .filter(([path]) => path.endsWith('.dte'))
        .map(([, bytes]) => bytes);
    expect([...missionsIn('a'), ...missionsIn('b')]).toEqual([
      Buffer.from(faulty),
      Buffer.from(faulty),
    ]);
  });
});
