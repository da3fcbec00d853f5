import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodePicture } from './decode-picture.js';
import { tempFolder } from './folders.js';

/** For `describeWith`. */
export const TILED_PROGRAMS = ['tiled', 'tmxrasterizer'];

function run(program, args) {
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  const { status, stderr } = spawnSync(program, args, { env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${stderr}`);
}

/** Has the real Tiled load a map and save it, by default over itself. */
export function saveWithTiled(map, target = map, ...flags) {
  run('tiled', ['--export-map', target.endsWith('.tmx') ? 'tmx' : 'json', ...flags, map, target]);
}

export function saveTilesetWithTiled(tileset) {
  run('tiled', ['--export-tileset', 'tsx', tileset, tileset]);
}

/** A map as the real Tiled understands it, with its tilesets and templates folded in. */
export function readWithTiled(map) {
  const target = join(tempFolder(), 'map.tmj');
  saveWithTiled(map, target, '--embed-tilesets', '--detach-templates');
  // Tiled leaves control characters unescaped.
  return JSON.parse(readFileSync(target, 'utf8').replace(/[^\n -\uffff]/g, ' '));
}

export const flattenLayers = ({ layers }) =>
  layers.flatMap((layer) => (layer.layers ? [layer, ...flattenLayers(layer)] : layer));

/** The pixels that tmxrasterizer draws for a map or a world, without the layers named. */
export function rasterize(file, hiddenLayers = []) {
  const target = join(tempFolder(), 'map.png');
  const hiding = hiddenLayers.flatMap((name) => ['--hide-layer', name]);
  run('tmxrasterizer', ['--no-smoothing', ...hiding, file, target]);
  return decodePicture(readFileSync(target));
}

/**
 * How far two pictures of one size are apart, in 255ths of a channel, once both are laid over
 * `background`. Without one, the alpha counts too.
 */
export function comparePictures(a, b, background?) {
  expect([a.width, a.height]).toEqual([b.width, b.height]);
  const [first, second] = [a.data, b.data];
  const { abs, round } = Math;
  const under = background ? [...Buffer.from(background.slice(-6), 'hex'), 255] : [0, 0, 0, 0];
  let [sum, worst] = [0, 0];
  for (let at = 0; at < first.length; at++) {
    const alphaA = first[at | 3];
    const alphaB = second[at | 3];
    if (first[at] === second[at] && alphaA === alphaB) continue;
    const isAlpha = (at & 3) === 3;
    const overA = ((isAlpha ? 255 : first[at]) * alphaA + under[at & 3] * (255 - alphaA)) / 255;
    const overB = ((isAlpha ? 255 : second[at]) * alphaB + under[at & 3] * (255 - alphaB)) / 255;
    const error = abs(round(overA) - round(overB));
    sum += error;
    if (error > worst) worst = error;
  }
  return { mean: sum / (a.width * a.height * 3), worst };
}
