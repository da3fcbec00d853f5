import { copyFileSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tileLayer, tmx, xml } from '../../test/builders/tiled/maps.js';
import { dataPath, findProgram } from '../../test/support/outside.js';
import { against, type Case } from '../figure.js';
import { levelport, timeSideBySide } from '../measure.js';

const SIDE = 128;
const DESERT_TILES = 48;

/** Tiles placed at random, which is the hardest map to compress. */
function randomMap(): string {
  let seed = 1;
  const gids = Array.from({ length: SIDE * SIDE }, () => {
    seed = (seed * 48271) % 2147483647;
    return 1 + (seed % DESERT_TILES);
  });
  const size = { width: SIDE, height: SIDE };
  const tileset = xml('tileset', { firstgid: 1, source: 'desert.tsx' });
  return tmx({ ...size, tilewidth: 32, tileheight: 32 }, tileset, tileLayer(gids, size));
}

export default (async function* ({ scratch, skip }) {
  if (!findProgram('tmxrasterizer') || !existsSync(dataPath('tiled'))) {
    return skip("needs tmxrasterizer and the files of Tiled's examples");
  }
  for (const name of ['desert.tsx', 'tmw_desert_spacing.png'])
    copyFileSync(dataPath('tiled', name), join(scratch, name));
  const [map, theirs, out] = ['map.tmx', 'theirs.png', 'out'].map((name) => join(scratch, name));
  writeFileSync(map, randomMap());
  const [ourTime, theirTime] = timeSideBySide([
    levelport('convert', map, '--to', 'png', '-o', out, '--force'),
    {
      program: 'tmxrasterizer',
      args: ['--no-smoothing', map, theirs],
      env: { QT_QPA_PLATFORM: 'offscreen' },
    },
  ]);
  const name = `a ${SIDE} x ${SIDE} Tiled map to PNG`;
  yield {
    name: `${name}, against tmxrasterizer`,
    value: theirTime / ourTime,
    unit: 'x',
    atLeast: 1.8,
    detail: against(ourTime, theirTime),
  };
  const [ourSize, theirSize] = [join(out, 'map/png/map.png'), theirs].map(
    (file) => statSync(file).size / 1e6,
  );
  yield {
    name: `${name}, its file's size over tmxrasterizer's`,
    value: ourSize / theirSize,
    unit: 'x',
    atMost: 1,
    detail: `${ourSize.toFixed(2)} MB against ${theirSize.toFixed(2)} MB`,
  };
} satisfies Case);
