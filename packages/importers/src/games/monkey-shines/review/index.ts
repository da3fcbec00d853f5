import type { FlatArea, Link, Reporter } from '@levelport/core';
import {
  BONUS_SCREEN,
  GOODIE_CLASSES,
  mirrorScreen,
  SPRITE_SIZE,
  START_SCREEN,
} from '@levelport/core/formats/monkey-shines';
import type { LevelParts, LoadContext } from '../../../importer.js';
import { hasRules } from '../../../shared/rule-keeper.js';
import { checkExit, checkStarts } from './design.js';
import { settleRules } from './rules.js';
import { type Find, nameNow, Survey } from './survey.js';

/** The totals of the original's header, with the goodies that each counts. */
export const TOTALS = [
  { name: 'redKeys', label: 'red keys', classes: ['red_key'] },
  { name: 'blueKeys', label: 'blue keys', classes: ['blue_key'] },
  { name: 'fruit', label: 'fruit', classes: GOODIE_CLASSES.slice(2, 8) },
];

/** Brings what follows from the screens up to date, and looks for faults in the design. */
export function reviewWorld(level: LevelParts, context: LoadContext): void {
  const { report, thorough } = context;
  const survey = new Survey(level);
  const bonusScreen = Number(level.properties?.[nameNow(level, 'bonusScreen')] ?? BONUS_SCREEN);
  for (const area of survey.screens) followPlaces(area);
  linkBonusDoors(level, survey, bonusScreen);
  updateDoorScreen(level, 'exitDoorScreen', survey.entities(['exit_door']));
  if (hasRules(level.areas)) settleRules(level, survey, context);
  if (thorough) checkStarts(survey, bonusScreen, report);

  // What seems to be missing may be on a screen that could not be read, which was reported.
  if (level.original?.lostScreens) return;
  updateTotals(level, survey, thorough, report);
  if (!survey.screens.some(({ id }) => id === `${START_SCREEN}`)) {
    report.warn(
      'dangling-reference',
      `The world has no screen ${START_SCREEN}, where play starts.`,
    );
  } else if (thorough) checkExit(survey, bonusScreen, report);
}

/** Records what is wrong with a world as it is imported, to tell that from later edits. */
export function noteFlaws(level: LevelParts, lostScreens: number[]): void {
  const survey = new Survey(level);
  if (lostScreens.length > 0) level.original = { lostScreens };
  else if (wrongTotals(level, survey).length > 0) level.original = { counted: countAll(survey) };
}

const countAll = (survey: Survey) => TOTALS.map(({ classes }) => survey.countGoodies(classes));

function wrongTotals(level: LevelParts, survey: Survey) {
  return TOTALS.flatMap(({ name, label, classes }) => {
    const key = nameNow(level, name);
    const [stated, found] = [level.properties?.[key], survey.countGoodies(classes)];
    if (stated === undefined || stated === found) return [];
    return [{ key, found, text: `${label}: ${stated} stated, ${found} found` }];
  });
}

/** The totals stay as the header has them, right or wrong, until the goodies are edited. */
function updateTotals(level: LevelParts, survey: Survey, thorough: boolean, report: Reporter) {
  const wrong = wrongTotals(level, survey);
  if (wrong.length === 0) return;
  const message = `The header's totals differ from what the screens hold (${wrong.map(({ text }) => text).join('; ')}).`;
  const place = { structure: 'WrLd' };
  if (`${level.original?.counted}` === `${countAll(survey)}`) {
    const hint =
      'Either screens are missing, or the author did not count again after the last change.';
    return report.warn('stale-totals', message, place, hint);
  }
  for (const { key, found } of wrong) level.properties![key] = found;
  delete level.original?.counted;
  report[thorough ? 'warn' : 'info'](
    'stale-totals',
    `${message} A new export has what was found.`,
    place,
  );
}

/** The port's id goes with a screen's own, and a range with a sprite that moves along one axis. */
function followPlaces(area: FlatArea): void {
  const portScreen = nameNow(area, 'portScreen');
  if (portScreen in area.properties && Number.isInteger(Number(area.id))) {
    area.properties[portScreen] = mirrorScreen(Number(area.id));
  }
  for (const entity of area.entities) {
    const { range, position, properties } = entity;
    if (!range || !position) continue;
    const isStill = (speed: string) => properties[nameNow(entity, speed)] === 0;
    const x = isStill('speedX') && range.width === SPRITE_SIZE ? position[0] : range.x;
    const y = isStill('speedY') && range.height === SPRITE_SIZE ? position[1] : range.y;
    entity.range = { ...range, x, y };
  }
}

/** @returns The door that the property names now, if it names one. Else the first door. */
function updateDoorScreen(level: LevelParts, name: string, doors: Find[]): Find | undefined {
  const { properties = {} } = level;
  const key = nameNow(level, name);
  const door = doors.find(({ area }) => area.id === `${properties[key]}`) ?? doors[0];
  const screen = Number(door?.area.id);
  if (key in properties && Number.isInteger(screen)) properties[key] = screen;
  return door;
}

/** A bonus door leads to the start of the bonus area, and one in that area leads back to it. */
function linkBonusDoors(level: LevelParts, survey: Survey, bonusScreen: number): void {
  const [main, bonus] = [survey.joinedTo(START_SCREEN), survey.joinedTo(bonusScreen)];
  const leadsBack = ({ area }: Find) => bonus.has(area.id) && !main.has(area.id);
  const doors = survey.entities(['bonus_door']);
  const entrances = doors.filter((door) => !leadsBack(door));
  entrances.sort((a, b) => Number(main.has(b.area.id)) - Number(main.has(a.area.id)));
  const entrance = updateDoorScreen(level, 'bonusDoorScreen', entrances);
  const area = survey.screens.find(({ id }) => id === `${bonusScreen}`);
  const arrival: Partial<Find> | undefined =
    area && (survey.entities(['start'], [area])[0] ?? { area });

  // A link to anything but a door or a start was made by hand, and stays.
  const ends = new Set(
    [...doors, ...survey.entities(['start'])].map(({ area, entity }) => `${area.id} ${entity.id}`),
  );
  for (const door of doors) {
    const isDerived = ({ type, level: other, area = door.area.id, entity }: Link) =>
      type === 'teleport' && !other && (entity === undefined || ends.has(`${area} ${entity}`));
    const links = door.entity.links.filter((link) => !isDerived(link));
    const to = leadsBack(door) ? entrance : arrival;
    if (to?.area && !links.some(({ type }) => type === 'teleport')) {
      links.unshift({
        type: 'teleport',
        area: to.area.id,
        ...(to.entity && { entity: to.entity.id }),
      });
    }
    door.entity.links = links;
  }
}
