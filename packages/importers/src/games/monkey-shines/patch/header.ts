// The world's header: its hazards, and what follows from the screens.
import { Reporter, type Tile } from '@levelport/core';
import type { Changes } from '../../../patch/compare.js';
import type { Pair } from '../../../patch/pair.js';
import { goodieClass } from '../level/tiles.js';
import { findDoors } from '../original/doors.js';
import type { HeaderRecord, ScreenRecord } from '../original/records.js';
import { DEATHS } from '../original/to-world.js';
import type { WorldRecords } from '../original/world-file.js';
import { TOTALS } from '../review/index.js';
import type { EditedScreen } from './screen.js';
import { entryOf, noteFacts, switchOf, type Work, wholeOf } from './work.js';

type Hazard = HeaderRecord['hazards'][number];
type Total = 'redKeys' | 'blueKeys' | 'fruit';

const factsOf = ({ death, ...rest }: Hazard) => ({
  harmless: death === 0,
  death: DEATHS[death] ?? 'normal',
  ...rest,
});

/** The hazard with what a frame of it says otherwise than the stored one does. */
function editedHazard(pair: Pair<Tile>, stored: Hazard, hazard: Hazard): Hazard {
  const was = factsOf(stored);
  const read = <Value>(
    name: keyof typeof was,
    parse: (value: unknown) => Value | undefined,
    wanted: string,
  ) => {
    pair.take(`properties.${name}`);
    const value = parse(pair.after!.properties[name]);
    if (value === undefined)
      pair.refuse(`The ${name} of a hazard must be ${wanted}, and that of ${pair.label} is not.`);
    return value === was[name] ? undefined : value;
  };
  const deaths = DEATHS.slice(1);
  const harmless = read('harmless', switchOf, 'true or false');
  const deathOf = (value: unknown) => deaths.find((death) => death === value);
  const word = read('death', deathOf, deaths.join(' or '));
  if (word && (harmless ?? was.harmless) && !harmless)
    pair.refuse(
      `A harmless hazard has no death, but ${pair.label} was given one.`,
      'Turn harmless off.',
    );
  const isDeadlier = word !== undefined || harmless === false;
  return {
    death: harmless ? 0 : isDeadlier ? DEATHS.lastIndexOf(word ?? was.death) : hazard.death,
    explodes: read('explodes', switchOf, 'true or false') ?? hazard.explodes,
    deathSound: read('deathSound', wholeOf, 'a whole number') ?? hazard.deathSound,
    explosionSound: read('explosionSound', wholeOf, 'a whole number') ?? hazard.explosionSound,
  };
}

function editedHazards(stored: readonly Hazard[], { tilesets }: Changes, work: Work): Hazard[] {
  const hazards = [...stored];
  for (const pair of tilesets.find(({ tileset }) => tileset.after?.id === 'hazards')?.tiles ?? []) {
    const index =
      pair.after && entryOf(work.edited, { tileset: 'hazards', tile: pair.after.id })?.index;
    if (index === undefined || !stored[index]) continue;
    hazards[index] = editedHazard(pair, stored[index], hazards[index]!);
    if (pair.take('properties.harmless')) pair.take('collision');
  }
  for (const [index, hazard] of hazards.entries())
    noteFacts(`hazard ${index}`, factsOf(stored[index]!), factsOf(hazard), work);
  return hazards;
}

const countIn = (screens: readonly ScreenRecord[], classes: readonly string[]) =>
  screens
    .flatMap(({ goodies }) => goodies)
    .filter(({ kind }) => classes.includes(goodieClass(kind))).length;

/** Totals that were wrong from the start stay so until what they count is edited. */
function totalsOf(records: WorldRecords, screens: ScreenRecord[], { level }: Changes) {
  const counts = TOTALS.map(({ name, classes }) => ({
    name: name as Total,
    was: countIn(records.screens, classes),
    is: countIn(screens, classes),
  }));
  const isEdited = counts.some(({ was, is }) => was !== is);
  const totals = counts.map(({ name, was, is }) => {
    const [stored, stated] = [records.header![name], wholeOf(level.after!.properties[name])];
    if (isEdited || stated === is) level.take(`properties.${name}`);
    if (!isEdited || records.lostScreens.length > 0) return [name, stored + is - was];
    return [name, is];
  });
  return Object.fromEntries(totals) as Record<Total, number>;
}

export function editedHeader(
  records: WorldRecords,
  screens: ScreenRecord[],
  changes: Changes,
  work: Work,
): HeaderRecord {
  const { hazards, ...stored } = records.header!;
  const { level } = changes;
  const doorScreen = (name: 'exitDoorScreen' | 'bonusDoorScreen') =>
    (level.takeStated(`properties.${name}`) ? wholeOf(level.after!.properties[name]) : undefined) ??
    stored[name];
  const facts = {
    ...totalsOf(records, screens, changes),
    exitDoorScreen: doorScreen('exitDoorScreen'),
    bonusDoorScreen: doorScreen('bonusDoorScreen'),
  };
  const edited = editedHazards(hazards, changes, work);
  noteFacts('the world', stored, facts, work);
  return { ...facts, hazards: edited };
}

/** One flag marks every door, so the game may take one for the other kind. */
export function checkDoors(records: WorldRecords, screens: readonly EditedScreen[]): void {
  const doors = findDoors(records, '', new Reporter());
  for (const { record, pair } of screens.flatMap(({ sprites }) => sprites)) {
    const [wanted, found] = [pair.after!.class, doors.get(record)];
    if (found && found !== wanted) {
      const hint = 'A world has one screen with exit doors, and its other doors are bonus doors.';
      pair.refuse(
        `The game would take this ${wanted} for ${found === 'exit_door' ? 'the exit' : 'a bonus door'}.`,
        hint,
      );
    }
  }
}
