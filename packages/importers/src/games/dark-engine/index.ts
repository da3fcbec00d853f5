import { LevelportError } from '@levelport/core';
import type { Importer } from '../../importer.js';
import { claimFanMission, describeMission } from './detect/fan-mission.js';
import { identify } from './detect/identify.js';
import { claimDarkMod, claimDeadlyShadows } from './detect/later-games.js';
import { isLevelFile, missionNumber } from './detect/missions.js';
import { isTagFile } from './records/tag-file.js';

const IMPORTED_GAMES = ['thief1', 'thief2', 'shock2'];
const NO_LEVEL = /\.(gam|sav|vbr|dif|bin)$/i;
const TABLE = /\.(dif|bin)$/i;

export const darkEngine: Importer = {
  name: 'dark-engine',
  bystanders: ['.cal', '.dif', '.dml', '.e', '.mc', '.mi', '.mjo', '.nut', '.str'],

  async claimFolder(folder, { report }) {
    const deadlyShadows = claimDeadlyShadows(folder, report);
    if (deadlyShadows) return [deadlyShadows];
    const levels = folder.files().filter(isLevelFile);
    if (levels.length > 0) return claimFanMission(folder, levels, report);
    const darkMod = await claimDarkMod(folder, report);
    return darkMod ? [darkMod] : [];
  },

  async claimFile(file, head, { named, report }) {
    // Other games use `.mis` too, so without the mark only Thief's own naming means damage.
    if (!isTagFile(head) && missionNumber(file) === undefined) return undefined;
    if (NO_LEVEL.test(file.name)) {
      const isIncidental = TABLE.test(file.name) || file.parent.files().some(isLevelFile);
      if (!named && isIncidental) return undefined;
      const what = /\.gam$/i.test(file.name)
        ? `a gamesys for ${(await identify(file)).game}`
        : 'a saved game, a group of brushes or a table of the game';
      throw new LevelportError(
        'no-level',
        `This is ${what}, not a level.`,
        { file: file.location },
        'Point levelport at the .mis file, or at the whole mission.',
      );
    }
    const mission = await describeMission(file.parent, [file], report);
    if (mission instanceof LevelportError) throw mission;
    return { ...mission, home: file };
  },

  async followEdits(level, before) {
    if (!IMPORTED_GAMES.includes(level.source.game)) return;
    (await import('./follow-edits.js')).followEdits(level, before);
  },

  async inspect(file, head, report) {
    if (!isTagFile(head)) return undefined;
    return (await import('./inspect.js')).inspectTagFile(file, report);
  },
};
