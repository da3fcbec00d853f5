import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../test/support/outside.js';
import { against, type Case, type Figure } from '../figure.js';
import { type Command, levelport, peakMegabytes, timeSideBySide } from '../measure.js';

/** Debian's `openarena` package: a script that starts its ioquake3 on the game's files. */
const GAME = '/usr/games/openarena';
const GAME_FILES = process.env.LEVELPORT_OPENARENA ?? '/usr/share/games/openarena/baseoa';
const MAPS = ['slimefac', 'oa_dm1'];
const LARGE_MAPS = ['delta', 'ctf_inyard', 'islandctf'];

/** No network and no sound, in a window of 640 x 480. */
const PLAIN = { net_enabled: 0, s_initsound: 0, r_mode: 3, r_fullscreen: 0 };

/** The targets are for the game as Debian sets it up. It can be made quicker, which is shown too. */
const TUNED = { ...PLAIN, cl_renderer: 'opengl1', bot_enable: 0, sv_pure: 0 };

/** The game needs a few frames to connect to itself before it shows the map. */
const SCRIPT = 'wait 16\nscreenshot shot\nwait 2\nquit\n';

/** The game saves its settings in `home`, so each set of them needs its own. */
function gameScreenshot(map: string, chosen: object, home: string, display: string): Command {
  mkdirSync(join(home, 'baseoa'), { recursive: true });
  writeFileSync(join(home, 'baseoa', 'shot.cfg'), SCRIPT);
  const settings = Object.entries({ ...chosen, fs_homepath: home });
  const args = settings.flatMap(([name, value]) => ['+set', name, String(value)]);
  args.push('+devmap', map, '+exec', 'shot.cfg');
  return { program: GAME, args, env: { DISPLAY: display, HOME: home } };
}

function ratio(name: string, ours: number, theirs: number): Figure {
  return { name, value: theirs / ours, unit: 'x', detail: against(ours, theirs) };
}

const eyeViews: Case = async function* ({ scratch, skip }) {
  if (!existsSync(GAME) || !existsSync(GAME_FILES) || !findProgram('Xvfb')) {
    return skip("needs Debian's openarena, xvfb and libgl1-mesa-dri");
  }
  const [plain, tuned, out] = ['plain', 'tuned', 'out'].map((name) => join(scratch, name));
  const thumbnails = (...args: string[]) => levelport('thumbnail', GAME_FILES, '-o', out, ...args);
  const beforeEach = () => rmSync(out, { recursive: true, force: true });

  // The display is started once, so that the game is not charged for it.
  const options = ['-displayfd', '1', '-screen', '0', '640x480x24', '-nolisten', 'tcp'];
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  const gameSeconds: number[] = [];
  try {
    const display = `:${String(await once(server.stdout, 'data')).trim()}`;
    for (const map of MAPS) {
      const eyeView = thumbnails('--level', map, '--view', 'eye', '--size', '640x480');
      const games = [
        gameScreenshot(map, PLAIN, plain, display),
        gameScreenshot(map, TUNED, tuned, display),
      ];
      const [ours, theirs, theirsTuned] = timeSideBySide([eyeView, ...games], { beforeEach });
      // Throws if the game took none.
      for (const home of [plain, tuned]) rmSync(join(home, 'baseoa', 'screenshots', 'shot.tga'));
      gameSeconds.push(theirs);
      yield { ...ratio(`an eye view of ${map}, against ioquake3`, ours, theirs), atLeast: 2.5 };
      yield {
        ...ratio('the same, against its quicker OpenGL 1 renderer', ours, theirsTuned),
        atLeast: 1,
      };
    }
  } finally {
    server.kill();
  }

  const quickest = Math.min(...gameSeconds);
  for (const view of ['eye', 'map']) {
    const all = thumbnails('--view', view);
    const [seconds] = timeSideBySide([all], { runs: 1, beforeEach });
    const files = readdirSync(out, { recursive: true, encoding: 'utf8' });
    const count = files.filter((file) => file.endsWith('.png')).length;
    const name = `${view} views of all ${count} OpenArena maps, each against one screenshot`;
    yield { ...ratio(name, seconds / count, quickest), atLeast: view === 'eye' ? 5 : undefined };
  }
  const peaks = LARGE_MAPS.map((map) =>
    peakMegabytes(levelport('convert', GAME_FILES, '--level', map, '-o', out)),
  );
  const name = `peak memory of the plans of ${LARGE_MAPS.join(', ')}`;
  yield { name, value: Math.max(...peaks), unit: 'MB', atMost: 500 };
};

export default eyeViews;
