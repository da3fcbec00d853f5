import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { rotationFromAngles } from '@levelport/core';
import sharp from 'sharp';
import {
  boxModel,
  boxQuads,
  entity,
  makeScene,
  PLAYER,
  paint,
  plain,
} from '#test/builders/scene.js';
import { runCli } from '#test/support/cli.js';
import { tempFolder } from '#test/support/folders.js';
import { exportFiles } from '#test/support/levels.js';

const sample = (game) => fileURLToPath(new URL(`../../samples/${game}`, import.meta.url));
const [INCH, FOOT] = [0.0254, 0.3048];
const SIZE = { width: 320, height: 240 };
const AWKWARD = 'a"b\\\n[node name="x"]\n#include "x" é/%:@._alpha';

const SAMPLES = { court: 'quake3', toll: 'dark-engine', space: 'starlancer' };

/** More materials than a mesh of Godot's holds, with names that its glTF importer would act on. */
const panels = () =>
  Array.from({ length: 300 }, (_, at) => {
    const [y, z] = [100 - (at % 20) * 10, Math.floor(at / 20) * 10 - 75];
    const quads = boxQuads([100, y - 10, z], [101, y, z + 10]).slice(5);
    return { quads, name: at ? `panel${at}_alpha` : AWKWARD, color: '#00ff0040', lighting: 'none' };
  });

const target = (id) => ({ links: [{ type: 'target', entity: id }] });
const volume = (id, kind, min, max, more?) => ({
  entity: id,
  kind,
  quads: boxQuads(min, max),
  ...more,
});

/** A floor with the rules that no sample has, in a row along X. */
function yard() {
  const slab = boxQuads([-200, -200, -16], [2000, 200, 0]);
  const ramp = [
    [1200, -100, 0],
    [1400, -100, 100],
    [1400, 100, 100],
    [1200, 100, 0],
  ];
  const pools = [300, 420].flatMap((x) => boxQuads([x, -50, 0], [x + 40, 50, 20]));
  const rise = [
    { offset: [0, 0, 0], travelSeconds: 0.1 },
    { offset: [0, 0, 100], travelSeconds: 0.1 },
  ];
  const push = [
    { offset: [0, 0, 0], travelSeconds: 0.1 },
    { offset: [4, 0, 0], travelSeconds: 0.1, fires: true },
  ];
  const overhang = [
    [-100, -200, 100],
    [-200, -200, 0],
    [-200, -100, 0],
    [-100, -100, 100],
  ].map(([x, y, z]) => [x + 900, y, z * 2 + 100]);
  const door = (id, x, keys) =>
    entity(id, 'door', [x, -150, 40], {
      model: { id: 'crate' },
      motion: { kind: 'travel', startedBy: ['use'], stops: rise },
      lock: { keys, needs: 'any' },
    });
  const data = makeScene({
    player: { ...PLAYER, speed: 320, gravity: 800, health: 100 },
    surfaces: [{ quads: slab, image: paint(2, 2, () => [9, 9, 9]), lightmap: plain(9, 9, 9) }],
    models: [boxModel('crate', [-8, -8, -8], [8, 8, 8])],
    colliders: [
      { quads: slab },
      { quads: [ramp, overhang], closed: false },
      { quads: boxQuads([1000, 100, 56], [1100, 200, 60]) },
      volume('pad', 'trigger', [-20, -20, 0], [20, 20, 8]),
      { kind: 'hazard', quads: pools, touch: { damage: 30, repeatSeconds: 10 } },
      { kind: 'liquid', quads: boxQuads([1600, -200, 0], [2000, 200, 300]) },
      volume('pit', 'hazard', [-50, -50, 0], [50, 50, 50]),
      volume('button', 'solid', [0, -50, 0], [8, 50, 50]),
    ],
    entities: [
      entity('start', 'start', [0, 0, 24], { name: AWKWARD, class: AWKWARD }),
      entity('pit', 'hazard', [600, 0, 0], { touch: { kills: true } }),
      entity('button', 'mover', [900, 0, 0], {
        ...target('delay'),
        motion: { kind: 'travel', startedBy: ['touch'], stops: push },
      }),
      entity('delay', 'trigger', undefined, {
        ...target('gate'),
        relay: { startedBy: 'link', delaySeconds: 0.5 },
      }),
      entity('gate', 'door', [900, 150, 8], {
        model: { id: 'crate', scale: [2, -1, 1] },
        rotation: rotationFromAngles(30),
        motion: { kind: 'travel', startedBy: ['link'], stops: rise },
      }),
      entity('buoy', 'mover', [0, 150, 100], {
        model: { id: 'crate' },
        motion: { kind: 'swing', periodSeconds: 2, phase: 0, offset: [0, 0, 32] },
      }),
      entity('pad', 'trigger', [760, -150, 0], { launch: [0, 0, 800] }),
      door('picked', 100, []),
      door('guarded', 200, [{ entity: 'key' }]),
      entity('guard', 'actor', [200, -100, 40], {
        ...target('key'),
        touch: { byUse: true, fires: true },
      }),
      entity('key', 'item', [200, -100, 40], {
        parent: 'guard',
        touch: { byUse: true, pickedUp: true },
      }),
      entity('tome', 'item', [100, 100, 40], {
        ...target('gate'),
        model: { id: 'crate' },
        touch: { byUse: true, fires: true },
        texts: ['tome'],
      }),
    ],
  });
  data.level.texts = [{ id: 'tome', kind: 'book', text: 'A line.\n'.repeat(45) }];
  return data;
}

const walk = (ticks, more?) => ({ hold: ['move_forward'], ticks, ...more });
const use = (aim, more?) => ({ aim, hold: ['use'], ...more });
const play = (place, ...steps) => ({ place, unit: place === 'toll' ? FOOT : INCH, steps });
const BEFORE_VAULT = { at: [30, 18, 0], yaw: 90 };

const PLAYS = {
  start: play('court', { ticks: 10 }, { hold: ['jump'], ticks: 19 }),
  stairs: play('court', walk(75, { at: [-448, -140, 0], yaw: 90 })),
  door: play('court', walk(60, { at: [0, 300, 0], yaw: 90 })),
  lift: play('court', { at: [-180, 204, 8], ticks: 90 }),
  pad: play('court', { at: [168, -328, 8], ticks: 48 }, { ticks: 60 }),
  teleporter: play('court', walk(16, { at: [272, 360, 0], yaw: 90 })),
  pickup: play(
    'court',
    { watch: 'entity-17' },
    { at: [-128, -352, 0], ticks: 6, watch: 'entity-17' },
  ),
  oakDoor: play(
    'toll',
    walk(40, { at: [-26, -6, 0], yaw: 90 }),
    use('object-13', { ticks: 60 }),
    walk(50, { at: [-26, -6, 0], yaw: 90 }),
  ),
  vault: play(
    'toll',
    use('object-3', { ...BEFORE_VAULT, ticks: 60 }),
    walk(60, BEFORE_VAULT),
    use('object-23', { at: [26, 19, 12], watch: 'object-23' }),
    use('object-3', { ...BEFORE_VAULT, ticks: 60 }),
    walk(60, BEFORE_VAULT),
  ),
  calledLift: play('toll', use('object-19', { at: [-33, 3, 0], ticks: 200 })),
  book: play('toll', use('object-26', { at: [26, 12, 0] })),
  lava: play(
    'yard',
    { at: [380, 0, 0], ticks: 9 },
    { at: [440, 0, 0], ticks: 9 },
    { at: [600, 0, 0], ticks: 9 },
  ),
  button: play('yard', walk(20, { at: [850, 0, 0], watch: 'gate' }), { ticks: 50, watch: 'gate' }),
  slope: play('yard', walk(40, { at: [1150, 0, 0] })),
  water: play('yard', { at: [1800, 0, 0], hold: ['jump'], ticks: 60 }),
  lowRoom: play('yard', walk(30, { at: [1020, 150, 0] })),
  overhang: play('yard', { at: [760, -150, 0], ticks: 40 }),
  pickedLock: play(
    'yard',
    use('picked', { at: [60, -150, 0], ticks: 12, watch: 'picked' }),
    use('picked', { ticks: 12, watch: 'picked' }),
  ),
  guard: play(
    'yard',
    use('guarded', { at: [160, -130, 0] }),
    use('guarded', { ticks: 12, watch: 'guarded' }),
    use('guard'),
    use('guarded', { ticks: 12, watch: 'guarded' }),
  ),
  tome: play(
    'yard',
    { at: [100, 100, 0], ticks: 12, watch: 'gate' },
    use('tome', { at: [60, 100, 0], ticks: 12, watch: 'gate' }),
    use('tome'),
    use('tome'),
    { at: [-60, 100, 0] },
  ),
  swing: play('yard', { ticks: 26, watch: 'buoy' }),
};

const near = (value, slack) => ({
  asymmetricMatch: (actual) => Math.abs(actual - value) <= slack,
  toAsymmetricMatcher: () => `${value} ± ${slack}`,
  $$typeof: Symbol.for('jest.asymmetricMatcher'),
});

const pixelsOf = (file) => sharp(file).removeAlpha().raw().toBuffer();

export async function addSpatialLevels(project) {
  const inputs = Object.values(SAMPLES).map(sample);
  const { levels } = runCli([
    'convert',
    ...inputs,
    '--to',
    'godot',
    '--json',
    '-o',
    tempFolder(),
  ]).json;
  for (const [place, game] of Object.entries(SAMPLES)) {
    const { files } = levels.find(({ source }) => source.includes(game));
    project.add(place, dirname(files.find((file) => file.endsWith('project.godot'))));
  }
  const made = { yard: yard(), panels: makeScene({ surfaces: panels() }) };
  for (const [place, data] of Object.entries(made)) {
    project.add(place, tempFolder((await exportFiles(data, 'godot')).files));
  }
}

export function judgeSpatialLevels(project) {
  let played: ReturnType<typeof project.ask>;
  let states: Record<keyof typeof PLAYS, Record<string, number>[]>;

  beforeAll(() => {
    project.useSettingsOf('court');
    played = project.ask('spatial_play', { plays: PLAYS });
    states = played.answer;
  });

  test('play without an error or a warning, as native nodes', () => {
    const { answer, problems } = project.ask('runs', { places: ['court', 'space', 'panels'] });
    expect([...played.problems, ...problems]).toEqual([]);
    expect(answer.court).toMatchObject({
      CharacterBody3D: 1,
      AnimatableBody3D: 2,
      WorldEnvironment: 1,
    });
    expect(answer.space.Path3D).toBeGreaterThan(0);
    expect([answer.space.CharacterBody3D, answer.panels.CharacterBody3D]).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("a lightmap keeps its own import settings, whatever the project's", () => {
    const settings = readFileSync(join(project.folder, 'toll/lightmap.png.import'), 'utf8');
    expect(settings).toMatch(/uid=.*compress\/mode=0.*mipmaps\/generate=false.*compress_to=0/s);
  });

  test("the player stands at the start, and jumps as high as the level's numbers say", () => {
    expect(states.start).toMatchObject([
      { x: near(-400, 1), y: near(-352, 1), z: near(0, 1), yaw: near(45, 1), stands: true },
      { z: near(45.6, 1) },
    ]);
  });

  test('climbs steps and slopes, fits a room of its own height, and swims', () => {
    expect(states.lowRoom[0].x).toBeGreaterThan(1120);
    expect(states.stairs).toMatchObject([{ z: near(176, 1) }]);
    expect(states.slope).toMatchObject([{ z: near(80, 15), stands: true }]);
    expect(states.water[0]).toMatchObject({ swims: true, z: near(95, 25) });
  });

  test('a door blocks until it is used, and another opens for whoever comes near', () => {
    expect(states.oakDoor[0].y).toBeLessThan(-2);
    expect(states.oakDoor[2].y).toBeGreaterThan(2);
    expect(states.door[0].y).toBeGreaterThan(500);
  });

  test('a locked door needs its key', () => {
    const [tried, blocked, taken, , through] = states.vault;
    expect(tried.says).toContain('Locked');
    expect(blocked.y).toBeLessThan(22);
    expect(taken.shown).toBe(false);
    expect(through.y).toBeGreaterThan(25);
  });

  test('a key is taken from a guard who has no model, and only a lock with no key is forced', () => {
    expect(states.guard.map(({ height }) => height)).toEqual([
      null,
      near(40, 0.1),
      null,
      near(140, 0.1),
    ]);
    expect(states.pickedLock).toMatchObject([
      { height: near(40, 0.1) },
      { height: near(140, 0.1) },
    ]);
  });

  test('a book acts when it is used, not touched, and is read page by page until it is left', () => {
    const [touched, used, turned, again, left] = states.tome;
    expect(touched).toMatchObject({
      height: near(8, 0.1),
      says: expect.not.stringContaining('A line'),
    });
    expect(used).toMatchObject({ height: near(108, 0.1), says: expect.stringContaining('A line') });
    expect([used, turned, again].map(({ firstLine }) => firstLine)).toEqual([0, near(28, 5), 0]);
    expect(left.says).not.toContain('A line');
  });

  test('an overhang turns a flight aside', () => {
    // It leaves the overhang at 815.
    expect(states.overhang[0].x).toBeGreaterThan(850);
  });

  test('a lift carries, whether it is stepped on or called', () => {
    expect(states.lift).toMatchObject([{ z: near(176, 1), stands: true }]);
    expect(states.calledLift).toMatchObject([{ z: near(12, 0.2), stands: true }]);
  });

  test('a jump pad throws the player to its apex, and on to the gallery', () => {
    expect(states.pad).toMatchObject([{ x: near(336, 20), z: near(272, 39) }, { z: near(176, 1) }]);
  });

  test('a teleporter arrives', () => {
    expect(states.teleporter).toMatchObject([
      { x: near(-220, 40), y: near(368, 1), yaw: near(0, 1) },
    ]);
  });

  test('a pickup goes, and a book is read', () => {
    expect(states.pickup).toMatchObject([{ shown: true }, { shown: false }]);
    expect(states.book[0].says).toMatch(/toll/i);
  });

  test('each pool of lava hurts, the floor between them does not, and death leads to the start', () => {
    expect(states.lava).toMatchObject([
      { health: 100 },
      { health: 70 },
      { health: 100, x: near(0, 1) },
    ]);
  });

  test('a button that is bumped opens a gate after its delay, and a buoy bobs', () => {
    expect(states.button).toMatchObject([{ height: near(8, 0.1) }, { height: near(108, 0.1) }]);
    expect(states.swing).toMatchObject([{ height: near(132, 1) }]);
  });

  test("Godot's frame is levelport's eye view, with every one of 300 materials opaque", async () => {
    const view = (place, unit, [x, y, z, yaw, pitch]) => ({
      place,
      // Thief's own axes are a quarter turn from its area's.
      camera: (place === 'toll' ? [-y, x, z, yaw + 90, pitch] : [x, y, z, yaw, pitch]).join(),
      eye: [x * unit, z * unit, -y * unit],
      yaw,
      pitch,
      file: join(project.folder, `.${place}.png`),
    });
    const views = [
      view('court', INCH, [-340, -400, 200, 50, 5]),
      view('toll', FOOT, [-9, 2, 5.6, 50, 0]),
    ];
    const wall = view('panels', INCH, [10, 0, 0, 0, 0]);
    const question = { ...SIZE, views: [...views, wall] };
    expect(project.ask('spatial_frames', question, { draws: true }).problems).toEqual([]);
    for (const { place, camera, file } of views) {
      const options = [
        '--size',
        `${SIZE.width}x${SIZE.height}`,
        `--camera=${camera}`,
        '--json',
        '-o',
        tempFolder(),
      ];
      const eyeView = runCli(['thumbnail', sample(SAMPLES[place]), ...options]).json.levels[0]
        .files[0];
      const [ours, godots] = await Promise.all([eyeView, file].map(pixelsOf));
      const error = ours.reduce((sum, value, at) => sum + Math.abs(value - godots[at]), 0);
      expect(error / ours.length).toBeLessThan(5);
    }
    const [, green] = (await sharp(wall.file).stats()).channels;
    expect(green.min).toBeGreaterThan(150);
  });
}
