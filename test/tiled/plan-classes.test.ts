import { buildSample } from '../builders/dark-engine/sample.js';
import { buildSample as buildMissions } from '../builders/starlancer/sample.js';
import { exportFiles, load, search } from '../support/levels.js';

test("a plan's motion and player have declared classes, and an edit to them is read back", async () => {
  const data = await load(buildSample());
  const { files } = await exportFiles(data, 'tiled');
  expect((await load(files)).level).toEqual(data.level);
  const named = (extension) => Object.keys(files).find((name) => name.endsWith(extension));
  const map = `${files[named('.tmx')]}`;
  const used = new Set([...map.matchAll(/propertytype="(\w+)"/g)].map(([, name]) => name));
  const declared = JSON.parse(`${files[named('.tiled-project')]}`).propertyTypes;
  expect(declared.map(({ name }) => name)).toEqual(expect.arrayContaining([...used]));

  const edited = map
    .replace(/(name="gravity" type="float" value=")[^"]+/, '$112.5')
    .replaceAll(/(name="travelSeconds" type="float" value=")3"/g, '$17"');
  const [area] = (await load({ ...files, [named('.tmx')]: edited })).level.areas;
  const lift = area.entities.find(({ name }) => name === 'KitchenLift');
  expect(area.player.gravity).toBe(12.5);
  expect(lift.motion).toMatchObject({
    startedBy: ['link'],
    stops: [{}, { offset: [0, 0, 12], travelSeconds: 7 }],
  });
  expect(lift.properties.planMotion).toBeUndefined();
});

test('a plan of sites reads back as its level', async () => {
  const [first] = (await search(buildMissions())).levels;
  const data = await first.load();
  const { level, diagnostics } = await load((await exportFiles(data, 'tiled')).files);
  expect([level, diagnostics]).toEqual([data.level, []]);
});
