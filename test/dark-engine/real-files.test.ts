import { readFileSync } from 'node:fs';
import { Reporter, rotate, tally } from '@levelport/core';
import { openDiskEntry } from '@levelport/core/node';
import { validateBytes } from 'gltf-validator';
import { applyAffine } from '#test/support/affine.js';
import { carveBrushes } from '../../packages/importers/src/games/dark-engine/brushes/carve.js';
import { darkEngine } from '../../packages/importers/src/games/dark-engine/index.js';
import { texelReader } from '../../packages/importers/src/games/dark-engine/level/lightmaps.js';
import {
  mapCorners,
  worldSurfaces,
} from '../../packages/importers/src/games/dark-engine/level/world-surfaces.js';
import { readBrushes } from '../../packages/importers/src/games/dark-engine/records/brushes.js';
import { readMission } from '../../packages/importers/src/games/dark-engine/records/mission.js';
import { ObjectTables } from '../../packages/importers/src/games/dark-engine/records/objects.js';
import { distanceTo } from '../../packages/importers/src/games/dark-engine/records/planes.js';
import { readRooms } from '../../packages/importers/src/games/dark-engine/records/rooms.js';
import { readTextureNames } from '../../packages/importers/src/games/dark-engine/records/settings.js';
import { TagFile } from '../../packages/importers/src/games/dark-engine/records/tag-file.js';
import { runCli } from '../support/cli.js';
import { readFiles, tempFolder } from '../support/folders.js';
import { codesOf, load, search } from '../support/levels.js';
import { dataPath, describeWith } from '../support/outside.js';
import { areaOf, cornersOf, near } from './support.js';

const GAMES = { ss2: 'shock2', tdm: 'darkmod' };
const SKY_TEXTURE = 249;
const pathOf = (name) => dataPath('dark-engine', name);
const lowered = (names) => names?.map((name) => name.toLowerCase());
const missionOf = async (name) =>
  readMission(await TagFile.open(openDiskEntry(pathOf(name))), new Reporter());

const surfaceArea = (surfaces) =>
  areaOf(
    surfaces.flatMap(({ corners }) =>
      corners
        .slice(2)
        .flatMap((at, index) => [{ at: corners[0] }, { at: corners[index + 1] }, { at }]),
    ),
  );

describeWith({ data: 'dark-engine' }, 'real fan missions', () => {
  const { files, detect } = JSON.parse(readFileSync(pathOf('expected.json'), 'utf8'));
  const levels = Object.entries(files).filter(([name]) => !name.endsWith('.gam'));
  const worlds = levels.filter(([, { world }]) => world);

  test.each(Object.entries(detect))('%s is detected', async (name, expected) => {
    const { sources, diagnostics } = await search(pathOf(name));
    if (!expected.game) return expect([sources, codesOf(diagnostics)]).toEqual([[], ['no-level']]);
    const [{ game, title = null, author = null, details }, another] = sources;
    const { evidence: _, ...facts } = expected;
    expect(another).toBeUndefined();
    expect({
      ...details,
      game,
      title,
      author,
      root: details.root?.toLowerCase() ?? '',
      missions: lowered(details.missions),
      usedMissions: lowered(details.usedMissions),
    }).toMatchObject({ ...facts, game: GAMES[facts.game] ?? facts.game });
  });

  test.each(Object.entries(files))('%s is inspected', async (name, expected) => {
    const file = openDiskEntry(pathOf(name));
    const report = new Reporter();
    const { facts } = await darkEngine.inspect(file, await file.readRange(0, 1024), report);
    const { chunks, game, textures, brushes, rooms, objects, world } = expected;
    expect(facts).toMatchObject({
      chunks,
      game,
      textures,
      brushes,
      rooms,
      placedObjects: objects.placed,
    });
    expect([facts.newDark ?? null, facts.gamesys ?? null]).toEqual([
      expected.newDark,
      expected.gamFile,
    ]);
    const counts =
      'cells vertices polygons renderPolygons portalPolygons lightmapBytes bspNodes staticLights dynamicLights';
    for (const key of counts.split(' ')) expect([key, facts[key]]).toEqual([key, world?.[key]]);
    expect(facts.worldHeader).toEqual(world?.ext);
    expect(report.diagnostics).toEqual([]);
  });

  test.each(levels)('%s has no byte left over in its tables', async (name, { leftover }) => {
    const tags = await TagFile.open(openDiskEntry(pathOf(name)));
    for (const [chunk, read] of Object.entries({
      TXLIST: readTextureNames,
      BRLIST: readBrushes,
      ROOM_DB: readRooms,
    })) {
      const reader = tags.body(chunk);
      read({ body: () => reader });
      expect([chunk, reader?.remaining ?? 0]).toEqual([chunk, leftover[chunk]]);
    }
  });

  test.each(worlds)('%s has the cells and textures of its world', async (name, expected) => {
    const { world, textureNames } = await missionOf(name);
    const drawn = world.cells.flatMap(({ polygons }) => polygons.filter(({ drawn }) => drawn));
    const uses = tally(drawn.map(({ drawn }) => drawn.texture));
    const vertices = world.cells.flatMap(({ vertices }) => vertices);
    const extreme = (pick) =>
      [0, 1, 2].map((axis) =>
        vertices.reduce((most, at) => pick(most, at[axis]), vertices[0][axis]),
      );
    const { bounds, topTexture } = expected.world;
    expect([extreme(Math.min), extreme(Math.max)]).toEqual(bounds.map(near));
    expect(expected.world).toMatchObject({
      chunk: world.chunk,
      version: world.version,
      cellsByMedium: Object.fromEntries(tally(world.cells.map(({ medium }) => medium))),
      renderedPortals: drawn.filter(({ destination }) => destination !== undefined).length,
      skyPolygons: uses.get(SKY_TEXTURE) ?? 0,
      texturesUsed: uses.size,
      topTexture: { name: textureNames[topTexture.id], polygons: uses.get(topTexture.id) },
    });
  });

  test.each(Object.entries(files))(
    '%s has its archetypes, links and room portals',
    async (name, expected) => {
      const tags = await TagFile.open(openDiskEntry(pathOf(name)));
      const objects = new ObjectTables(tags, new Reporter());
      const portals = readRooms(tags).flatMap(({ neighbors }) => neighbors);
      expect(portals).toHaveLength(expected.roomPortals ?? 0);
      expect(objects.links('MetaProp')).toHaveLength(expected.objects.metaPropLinks);
      const archetypes = name.endsWith('.gam') ? objects.names() : objects.archetypeNames();
      expect([...archetypes.keys()].filter((id) => id < 0)).toHaveLength(
        expected.objects.archetypeNames,
      );
    },
  );

  test.each(worlds)(
    '%s maps its middle polygon',
    async (name, { world: { middlePolygon: expected } }) => {
      const { world } = await missionOf(name);
      const cell = world.cells[expected.cell];
      const { loop, drawn } = cell.polygons[expected.polygon];
      const corners = [...loop].map((index) => cell.vertices[index]);
      const { width, height, base, rowLength, texels } = drawn.lightmap;
      expect(corners).toEqual(expected.vertices.map(near));
      expect(mapCorners(corners, drawn)).toEqual(expected.st.map(near));
      expect([drawn.texture, [width, height], base]).toEqual([
        expected.texture,
        expected.lightmapSize,
        expected.lightmapBase,
      ]);
      const texel = [];
      const staticLayer = texels.subarray(0, rowLength * height * world.texelBytes);
      texelReader({ ...world, extension: undefined })(
        { ...drawn.lightmap, texels: staticLayer },
        0,
        0,
        texel,
      );
      expect(texel).toEqual(expected.firstTexel);
    },
  );

  test.each(levels)(
    '%s gives its geometry, objects and rooms',
    async (name, { world, objects, rooms }) => {
      const loaded = await load(pathOf(name));
      const [{ entities, toGame }] = loaded.level.areas;
      const placed = entities.filter(({ id }) => id.startsWith('object-'));
      const inGame = ({ position = [0, 0, 0], name = null, properties, class: archetype }) => ({
        id: properties.objectId,
        name,
        archetype,
        position: applyAffine(toGame, properties.storedPosition ?? position),
        cell: properties.cell,
      });
      const like = ({ angles: _, position, ...rest }) => ({ ...rest, position: near(position) });
      expect(placed).toHaveLength(objects.placed);
      expect(placed.filter(({ name }) => name)).toHaveLength(objects.named);
      const classes = tally(placed.map((entity) => entity.class));
      expect(objects.topArchetypes.map(([name]) => [name, classes.get(name)])).toEqual(
        objects.topArchetypes,
      );
      expect(inGame(placed.at(-1))).toMatchObject(like(objects.last));
      expect(placed.filter(({ role }) => role === 'start').map(inGame)).toEqual(
        objects.playerStarts.map(like),
      );
      expect(entities.filter(({ role }) => role === 'region')).toHaveLength(rooms);
      expect(codesOf(loaded.diagnostics).includes('partly-built')).toBe(
        name.includes('partly-built'),
      );
      if (!world) return;
      const corners = await cornersOf(loaded);
      expect(corners).toHaveLength(world.triangles * 3);
      expect(Math.abs(areaOf(corners) - world.renderArea)).toBeLessThan(0.5);
      expect(entities.filter(({ light }) => light)).toHaveLength(world.staticLights - 1);
    },
  );

  test.each(worlds.filter(([name]) => !name.includes('partly')))(
    'the brushes of %s carve the world that its editor built',
    async (name) => {
      const { brushes, world } = await missionOf(name);
      const carved = surfaceArea(carveBrushes(brushes, {}, new Reporter()));
      expect(carved / surfaceArea(worldSurfaces(world, new Reporter()))).toBeCloseTo(1, 3);
    },
    30_000,
  );

  test("turned rooms' boxes reach the corners of their planes", async () => {
    const name = 'fm/making-a-profit/miss1.mis';
    const [{ entities, toGame }] = (await load(pathOf(name))).level.areas;
    const regions = entities.filter(({ role }) => role === 'region');
    (await missionOf(name)).rooms.forEach(({ planes, center }, index) => {
      const { halfExtents, rotation = [0, 0, 0, 1] } = regions[index];
      const corner = applyAffine(toGame, rotate(rotation, halfExtents)).map(
        (step, axis) => step + center[axis],
      );
      expect(planes.filter((plane) => Math.abs(distanceTo(plane, corner)) < 0.01)).toHaveLength(3);
    });
  });

  test('every level converts, and every GLB is valid', async () => {
    const out = tempFolder();
    const inputs = ['fm', 'newdark', 'archives'].map(pathOf);
    const { json } = runCli(['convert', ...inputs, '--to', 'gltf', '-o', out, '--json']);
    const glbs = Object.entries(readFiles(out)).filter(([path]) => path.endsWith('.glb'));
    expect(glbs).toHaveLength(json.levels.length);
    for (const [path, bytes] of glbs) {
      expect([path, (await validateBytes(new Uint8Array(bytes))).issues.numErrors]).toEqual([
        path,
        0,
      ]);
    }
  });
});
