import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../test/support/outside.js';
import { against, type Case } from '../figure.js';
import { type Command, levelport, peakMegabytes, timeSideBySide } from '../measure.js';

/** Debian's `openarena` package: a script that starts its ioquake3 on the game's files. */
const GAME = '/usr/games/openarena';
const GAME_FILES = process.env.LEVELPORT_OPENARENA ?? '/usr/share/games/openarena/baseoa';
const MAPS = ['slimefac', 'oa_dm1'];

/** No network, sound or bots, and the quicker of the two renderers, at 640 x 480. */
const SETTINGS = {
  net_enabled: 0,
  s_initsound: 0,
  bot_enable: 0,
  sv_pure: 0,
  cl_renderer: 'opengl1',
  r_mode: 3,
  r_fullscreen: 0,
  r_picmip: 0,
};

/** The game needs a few frames to connect to itself before it shows the map. */
const SCRIPT = 'wait 16\nscreenshot shot\nwait 2\nquit\n';

function gameScreenshot(map: string, home: string, display: string): Command {
  const settings = Object.entries({ ...SETTINGS, fs_homepath: home });
  const args = settings.flatMap(([name, value]) => ['+set', name, String(value)]);
  args.push('+devmap', map, '+exec', 'shot.cfg');
  return { program: GAME, args, env: { DISPLAY: display, HOME: home } };
}

const eyeViews: Case = async function* ({ scratch, skip }) {
  if (!existsSync(GAME) || !existsSync(GAME_FILES) || !findProgram('Xvfb')) {
    return skip("needs Debian's openarena, xvfb and libgl1-mesa-dri");
  }
  const [home, out] = [join(scratch, 'home'), join(scratch, 'out')];
  mkdirSync(join(home, 'baseoa'), { recursive: true });
  writeFileSync(join(home, 'baseoa', 'shot.cfg'), SCRIPT);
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
      const sides = [eyeView, gameScreenshot(map, home, display)];
      const [ours, theirs] = timeSideBySide(sides, { beforeEach });
      // Throws if the game took none.
      rmSync(join(home, 'baseoa', 'screenshots', 'shot.tga'));
      gameSeconds.push(theirs);
      const name = `an eye view of ${map}, against a screenshot by ioquake3`;
      yield { name, value: theirs / ours, unit: 'x', atLeast: 3, detail: against(ours, theirs) };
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
    yield {
      name: `${view} views of all ${count} OpenArena maps, each against the quicker screenshot`,
      value: quickest / (seconds / count),
      unit: 'x',
      atLeast: view === 'eye' ? 5 : undefined,
      detail: against(seconds / count, quickest),
    };
  }
  beforeEach();
  const value = peakMegabytes(thumbnails('--jobs', '1'));
  yield { name: 'peak memory of those map views, with one job', value, unit: 'MB', atMost: 500 };
};

export default eyeViews;
