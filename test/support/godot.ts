// Godot as a judge. It exits with 0 after errors and ignores a misspelt property, so a test reads
// values back through a script in test/godot/judges, and expects no `problems`.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '#test/support/folders.js';

const JUDGES = fileURLToPath(new URL('../godot/judges', import.meta.url));

/** For `describeWith`. `scripts/get-godot DIR` leaves the command in DIR, which goes on the PATH. */
export const GODOT_WITH_SCREEN = { programs: ['godot', 'xvfb-run'] };

function run(project, args, { draws = false } = {}) {
  const godot = ['godot', '--path', project, '--audio-driver', 'Dummy'];
  const [command, ...start] = draws
    ? ['xvfb-run', '-a', ...godot, '--rendering-driver', 'opengl3']
    : [...godot, '--headless'];
  // Godot keeps settings and caches in the home folder.
  const home = join(project, '.home');
  const folders = { XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
  // For a few small frames, Mesa's optimising of shaders takes longer than it saves.
  const env = { ...process.env, ...folders, GALLIVM_PERF: 'nopt' };
  const { stdout, stderr, status } = spawnSync(command, [...start, ...args], {
    encoding: 'utf8',
    env,
    maxBuffer: 2 ** 28,
    timeout: 170_000,
  });
  const lines = `${stdout}\n${stderr}`.split('\n');
  const problems = lines
    .filter((line) => /ERROR:|WARNING:/.test(line))
    // That is said of Xvfb, whatever the project.
    .filter((line) => !line.includes('V-Sync'));
  if (status !== 0) problems.push(`Godot ended with ${status}`);
  const answer = lines.find((line) => line.startsWith('ANSWER '));
  return { problems, answer: answer && JSON.parse(answer.slice('ANSWER '.length)) };
}

/** A project that the folders of many levels are dropped into. */
export class GodotProject {
  readonly folder = tempFolder();
  readonly #settings = new Map();

  /** Drops in the level of the export in the folder `from`. */
  add(place, from) {
    const level = readdirSync(from).find((name) => name !== 'project.godot' && name[0] !== '.');
    cpSync(join(from, level), join(this.folder, place), { recursive: true });
    const settings = readFileSync(join(from, 'project.godot'), 'utf8');
    this.#settings.set(place, settings.replace(/res:\/\/[^/]+/, `res://${place}`));
  }

  /** Without a place, it has no settings at all. */
  useSettingsOf(place) {
    const settings = place ? this.#settings.get(place) : 'config_version=5\n';
    writeFileSync(join(this.folder, 'project.godot'), settings);
  }

  /** Gives the problems. */
  import() {
    return run(this.folder, ['--import']).problems;
  }

  /** Runs a judge as fast as it can go, with a fixed step. Gives its `answer`, and `problems`. */
  ask(judge, question, { draws = false } = {}) {
    const script = ['-s', join(JUDGES, `${judge}.gd`)];
    const words = ['--', encodeURIComponent(JSON.stringify(question))];
    return run(this.folder, ['--fixed-fps', '60', ...script, ...words], { draws });
  }
}
