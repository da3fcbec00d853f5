import { join } from 'node:path';
import { viewOf } from '@levelport/core';
import { decodePicture } from '#test/support/decode-picture.js';
import { tempFolder } from '#test/support/folders.js';
import { exportFiles } from '#test/support/levels.js';
import { dataPath, describeWith } from '#test/support/outside.js';
import { flattenLayers, rasterize, readWithTiled, TILED_PROGRAMS } from '#test/support/tiled.js';
import { loadMap } from './support.js';

const SHOP = 'toee/sgos/modules/zmod_sgos/maps/CO8_SHOPMAP';
const FIRST_MOB = { id: 'G_165A7EA1_4E2D_4CC1_B7EB_5D361A176E33', groundPixel: [8386, 9211.2] };
/** Points of the shop's painted canvas, model-labelled from the picture alone. */
const LANDMARKS = { bed: [8100, 8440], 'foot of a pillar': [8644, 9033], floor: [8400, 8750] };

/** @param origin Where the picture's top left lies on the canvas. */
function overlaysAtLandmarks(plain, overlaid, origin) {
  const overlayAt = ([x, y]) => {
    const at = ((y - origin[1]) * plain.width + x - origin[0]) * 4;
    const [red, green] = [0, 1].map(
      (channel) => overlaid.data[at + channel] - plain.data[at + channel],
    );
    return red < 20 ? 'none' : green > 20 ? 'fly-over' : 'blocked';
  };
  return Object.values(LANDMARKS).map(overlayAt);
}

describeWith({ data: 'toee' }, 'the overlay of a real map', () => {
  test('puts fly-over on a bed and a block at the foot of a pillar', async () => {
    const map = await loadMap(dataPath(SHOP));
    const draw = async (overlay) =>
      decodePicture((await exportFiles(map, 'png', { overlay })).files['main.png']);
    const { x, y } = viewOf(map.area);
    const origin = map.canvasPixelOf({ position: [x, y] });
    expect(
      overlaysAtLandmarks(await draw(false), await draw(['blocked', 'fly-over']), origin),
    ).toEqual(['fly-over', 'blocked', 'none']);
  });
});

describeWith({ data: 'toee', programs: TILED_PROGRAMS }, 'a real map in Tiled', () => {
  test('has its blocking and its objects lined up with the art', async () => {
    const map = await loadMap(dataPath(SHOP));
    const file = join(tempFolder((await exportFiles(map, 'tiled')).files), 'CO8_SHOPMAP.tmx');
    const tiled = readWithTiled(file);
    const layers = flattenLayers(tiled);
    const art = layers.find(({ type }) => type === 'imagelayer');
    const view = viewOf(map.area);
    const origin = map.canvasPixelOf({ position: [view.x - art.offsetx, view.y - art.offsety] });

    const objects = layers.flatMap((layer) => layer.objects ?? []);
    const { x, y } = objects.find(({ properties }) =>
      properties.some(({ value }) => value === FIRST_MOB.id),
    );
    const pixel = [((x - y) / 28 + tiled.height) * 20, (x + y) / 2];
    expect(pixel.map((value, axis) => value + origin[axis])).toEqual(
      FIRST_MOB.groundPixel.map((value) => expect.closeTo(value, 0)),
    );

    const unwanted = [
      'Reachable',
      ...layers.filter(({ objects }) => objects).map(({ name }) => name),
    ];
    const plain = await rasterize(file, [...unwanted, 'Blocked', 'Fly-over']);
    expect(overlaysAtLandmarks(plain, await rasterize(file, unwanted), origin)).toEqual([
      'fly-over',
      'blocked',
      'none',
    ]);
  });
});
