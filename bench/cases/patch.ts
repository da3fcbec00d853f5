import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataPath } from '../../test/support/outside.js';
import { against, type Case } from '../figure.js';
import { levelport, run, timeSideBySide } from '../measure.js';

/** Each moves the first object of a class by so many pixels. */
const GAMES = [
  { name: 'Spaced Out', path: 'monkey-shines/rebuilt/spaced-out.rsrc', moves: 'start', by: 2 },
  { name: 'a ToEE map', path: 'toee/derived/shopmap-repacked.dat', moves: 'npc', by: 20 },
  { name: 'oa_dm1', path: 'quake3/packs/oa_dm1.pk3', moves: 'info_player_deathmatch', by: 2 },
];

/** @returns The folder of the map that was edited. */
function moveObject(exported: string, kind: string, by: number): string {
  const object = new RegExp(`(<object [^>]*type="${kind}"[^>]* x=")([^"]+)`);
  const map = readdirSync(exported, { recursive: true, encoding: 'utf8' })
    .map((path) => join(exported, path))
    .find((path) => path.endsWith('.tmx') && object.test(readFileSync(path, 'utf8')))!;
  const text = readFileSync(map, 'utf8');
  writeFileSync(
    map,
    text.replace(object, (_, start, x) => start + (Number(x) + by)),
  );
  return join(map, '..');
}

export default (async function* ({ scratch, skip }) {
  if (!GAMES.every(({ path }) => existsSync(dataPath(path)))) return skip('needs the real files');
  for (const { name, path, moves, by } of GAMES) {
    const [original, exported, out] = [dataPath(path), join(scratch, moves), join(scratch, 'out')];
    run(levelport('convert', original, '--to', 'tiled', '-o', exported));
    const edited = moveObject(exported, moves, by);
    const [patching, converting] = timeSideBySide(
      [
        levelport('patch', original, edited, '-o', join(out, 'patched')),
        [original, edited].map((input, n) =>
          levelport('convert', input, '--to', 'json', '-o', join(out, `${n}`)),
        ),
      ],
      { beforeEach: () => rmSync(out, { recursive: true, force: true }) },
    );
    yield {
      name: `patching ${name}, over converting it and its edited maps to JSON`,
      value: patching / converting,
      unit: 'x',
      atMost: 1.5,
      detail: against(patching, converting),
    };
  }
} satisfies Case);
