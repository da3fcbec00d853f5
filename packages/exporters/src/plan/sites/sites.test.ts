import { identityAffine, overlaps, Reporter, rotationFromAngles } from '@levelport/core';
import { Canvas, measureText } from '@levelport/core/draw';
import { validateLevel } from '@levelport/core/validate';
import { applyAffine } from '#test/support/affine.js';
import { makeLevel } from '#test/support/levels.js';
import { planLevel } from '../plan-level.js';
import { clusterPoints } from './cluster.js';

const entity = (id, role, position, more = {}) => ({
  id,
  role,
  class: role,
  name: id,
  ...(position && { position }),
  links: [],
  properties: {},
  ...more,
});

const crowd = (name, [x, y], count, more = {}) =>
  Array.from({ length: count }, (_, index) =>
    entity(
      `${name} ${index}`,
      'actor',
      [x + (index % 5) * 900, y + Math.floor(index / 5) * 1100, index],
      { rotation: rotationFromAngles(90), ...more },
    ),
  );

function planOf(entities, request) {
  const area = {
    kind: 'spatial',
    id: 'void',
    name: 'Void',
    metresPerUnit: 1,
    toGame: identityAffine(),
    meshes: [],
    colliders: [],
    properties: {},
    entities,
  };
  return planLevel(
    makeLevel(() => ({ areas: [area] })),
    request,
    new Reporter(),
  );
}

const FLEETS = [
  ...crowd('foe', [4e6, 1e6], 20, { team: 'hostile' }),
  ...crowd('friend', [-3e6, 2e6], 4, { team: 'friendly', parent: 'everyone' }),
  entity('me', 'start', [-3e6 - 900, 2e6, 0]),
  entity('beacon', 'waypoint', [4e6, 0.998e6, 0], { emphasis: 'major', parent: 'everyone' }),
  entity('lost', 'marker', [0, -5e6, 0]),
  entity('sun', 'marker', [9e8, 0, 0], { backdrop: true }),
  entity('everyone', 'group', undefined, {
    links: ['friend 0', 'friend 2', 'beacon', 'everyone'].map((id) => ({
      type: 'member',
      entity: id,
    })),
  }),
  entity('alarm', 'trigger', undefined, { parent: 'foe 3' }),
  entity('unowned', 'trigger'),
  entity('way', 'path', [4e6, 1e6, 0], {
    path: {
      points: [
        [4e6, 1e6, 0],
        [4.002e6, 1.001e6, 0],
        [-3e6, 2e6, 0],
      ],
    },
  }),
];

describe('clustering', () => {
  const positionsOf = (entities, factor = 1) =>
    entities.map(({ position }) => position.map((value) => value * factor));
  const sizesOf = (points) => clusterPoints(points).clusters.map(({ length }) => length);

  test.each([1e-6, 1, 1e9])('finds the same crowds at scale %d', (factor) => {
    const entities = [
      ...crowd('a', [0, 0], 7),
      ...crowd('b', [2e6, 0], 3),
      ...crowd('c', [9e7, 0], 12),
    ];
    expect(sizesOf(positionsOf(entities, factor))).toEqual([7, 3, 12]);
  });

  test('leaves one crowd whole, with its stragglers', () => {
    expect(
      sizesOf(positionsOf([...crowd('a', [0, 0], 30), ...crowd('b', [25_000, 0], 2)])),
    ).toEqual([32]);
  });

  test('takes nothing, one point, and thousands', () => {
    expect([
      sizesOf([]),
      sizesOf([
        [1, 1, 1],
        [1, 1, 1],
      ]),
    ]).toEqual([[], [2]]);
    expect(
      sizesOf(positionsOf([...crowd('a', [0, 0], 1700), ...crowd('b', [5e7, 0], 300)])),
    ).toEqual([1700, 300]);
  });
});

const editorPlan = await planOf(FLEETS, { use: 'editor' });

describe('maps for an editor', () => {
  const data = editorPlan;
  const find = (id) =>
    data.level.areas.flatMap((area) =>
      area.entities.filter((one) => one.id === id).map((one) => ({ ...one, area })),
    )[0];

  test('are a valid overview and a map for each site, the start first', () => {
    validateLevel(data.level, data.blobs, {});
    expect(data.level.areas.map(({ name }) => name)).toEqual([
      'Made: overview',
      'Site 1: friend 0',
      'Site 2: beacon',
    ]);
    expect(['lost', 'sun', 'unowned'].map((id) => find(id).area.id)).toEqual([
      'void',
      'void',
      'void',
    ]);
    expect(find('site-2').links).toEqual([{ type: 'exit', area: 'void-site-2' }]);
    expect(data.level.areas.flatMap(({ entities }) => entities)).toHaveLength(FLEETS.length + 2);
  });

  test('lead back to where each entity was', () => {
    const { position, properties, area, headingDegrees, layer } = find('foe 7');
    expect(applyAffine(area.toGame, [...position, properties.planHeight])).toEqual(
      FLEETS[7].position,
    );
    expect([headingDegrees, layer]).toEqual([-90, 'hostile actors']);
  });

  test('are not stretched by a path that leaves', () => {
    const { area, shape } = find('way');
    expect(area.properties.metresPerPixel).toBeLessThan(10);
    expect(shape).toMatchObject({ kind: 'polyline', points: { length: 3 } });
  });

  test('put groups amid their members and triggers on their parents, and link across maps', () => {
    expect(find('everyone').position).toEqual(find('friend 1').position);
    expect(find('alarm').position).toEqual(find('foe 3').position);
    expect(find('everyone').links[2]).toEqual({
      type: 'member',
      area: 'void-site-2',
      entity: 'beacon',
    });
    expect(find('beacon').links).toEqual([
      { type: 'target', label: 'parent', area: 'void-site-1', entity: 'everyone' },
    ]);
  });
});

describe('sheets', () => {
  const pixelsOf = ({ level, blobs }) => blobs.pixels(level.areas[0].layers[0].pieces[0].image);

  test('draw each entity in the colour of its team, where the plan says it is', async () => {
    const data = await planOf(FLEETS, { use: 'picture', scale: 0.75 });
    const { width, data: bytes } = await pixelsOf(data);
    const colorAt = (id) => {
      const [x, y] = data.level.areas[0].entities
        .find((one) => one.id === id)
        .position.map(Math.floor);
      return Buffer.from(bytes.subarray(((y - 1) * width + x) * 4).subarray(0, 3)).toString('hex');
    };
    expect([colorAt('foe 7'), colorAt('friend 1')]).toEqual(['f8564f', '38bdf8']);
  });

  test('let no two texts of a panel collide, however crowded', async () => {
    const drawText = vi.spyOn(Canvas.prototype, 'drawText').mockImplementation(() => {});
    await planOf(crowd('a long name', [0, 0], 150), {
      use: 'thumbnail',
      fit: { width: 400, height: 400 },
    });
    const boxes = drawText.mock.calls.map(([text, [x, y], { size, bold }]) => ({
      x,
      y: y - size / 2,
      width: measureText(text, size, bold),
      height: size,
    }));
    drawText.mockRestore();
    expect(boxes.length).toBeGreaterThan(20);
    expect(
      boxes.filter((box, index) => boxes.slice(index + 1).some((other) => overlaps(box, other))),
    ).toEqual([]);
  });

  test('leave the labels to an overlay that has them', async () => {
    const drawText = vi.spyOn(Canvas.prototype, 'drawText').mockImplementation(() => {});
    const namesDrawn = async (overlay) => {
      drawText.mockClear();
      await planOf(FLEETS, { use: 'picture', scale: 0.5, overlay });
      return drawText.mock.calls.filter(([text]) => text.startsWith('foe')).length;
    };
    expect([await namesDrawn(['links']), await namesDrawn(true)]).toEqual([20, 0]);
    drawText.mockRestore();
  });

  const ODD = {
    nothing: [],
    'one entity': [entity('one', 'start', [5, 5, 5])],
    'a backdrop alone': [entity('sun', 'marker', [1, 2, 3], { backdrop: true })],
    'the ends of the number line': [...crowd('a', [3e38, -3e38], 3), ...FLEETS],
    'forty sites': Array.from({ length: 40 }, (_, index) =>
      crowd(`${index}`, [index * 1e7, (index % 7) * 1e7], 3),
    ).flat(),
  };
  test.each(Object.keys(ODD))('take %s', async (name) => {
    for (const fit of [
      { width: 1, height: 1 },
      { width: 700, height: 345 },
    ]) {
      expect(await pixelsOf(await planOf(ODD[name], { use: 'thumbnail', fit }))).toMatchObject(fit);
    }
    for (const request of [{ use: 'picture', scale: 0.05 }, { use: 'editor' }]) {
      const { level, blobs } = await planOf(ODD[name], request);
      expect(() => validateLevel(level, blobs, {})).not.toThrow();
    }
  });
});
