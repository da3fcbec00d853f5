import {
  attemptAsync,
  counted,
  type Entry,
  LevelportError,
  type Reporter,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import {
  MONKEY_SHINES,
  NO_PORT_AUTHOR,
  readPortWorld,
  summarisePortWorld,
} from '@levelport/core/formats/monkey-shines';
import { openArchive } from '../../../containers/index.js';
import {
  HEAD_BYTES,
  type Inspection,
  type LevelParts,
  type LoadContext,
  type Source,
  tablesOf,
} from '../../../importer.js';
import { buildLevel } from '../level/build-level.js';
import { dressBonzo } from './bonzo.js';
import { artFromPack, fillGaps, findPack, soundsOfPack } from './pack.js';
import { startsLikePortWorld } from './signature.js';
import { guessSetsPerPicture, worldFromPort } from './to-world.js';

export { dressBonzo, findPack, soundsOfPack };

export async function claimPortWorld(file: TreeFile): Promise<Source> {
  const { name, author, screens } = summarisePortWorld(await file.reader());
  const id = withoutExtension(file.name);
  const title = name || id;
  const pack = file.parent.file(`${id}.zip`) ?? file.parent.folder(id);
  return {
    game: MONKEY_SHINES,
    format: 'port-world',
    evidence: `${counted(screens, 'screen')} in a world of the Java port`,
    title,
    ...(author && author !== NO_PORT_AUTHOR && { author }),
    home: file,
    covers: ({ kind, location }) => kind === 'file' && location === pack?.location,
    levels: [{ id, title, details: { screens }, load: (context) => load(file, pack, context) }],
  };
}

/** Leaves damaged files unclaimed, to be reported one by one when they are searched. */
export async function claimIntactWorlds(files: readonly TreeFile[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of files) {
    const source = await attemptAsync(async () =>
      startsLikePortWorld(await file.readRange(0, HEAD_BYTES)) ? claimPortWorld(file) : undefined,
    );
    if (source) sources.push(source);
  }
  return sources;
}

async function load(
  file: TreeFile,
  beside: Entry | undefined,
  context: LoadContext,
): Promise<LevelParts> {
  const { assets, report } = context;
  const stored = readPortWorld(await file.reader(), report);
  if (stored.screens.length === 0) {
    const [message, hint] = ['No screen can be read.', 'The file is damaged. Try another copy.'];
    throw new LevelportError('damaged', message, { file: file.location }, hint);
  }
  const ownPack =
    beside?.kind === 'file'
      ? await report.salvageAsync('The pack is not used.', () => openArchive(beside, report))
      : beside;
  const pack = findPack(ownPack ? [ownPack] : []);
  const art = await artFromPack(pack, report);
  await fillGaps(art, findPack(assets), report);
  art.setsPerPicture = guessSetsPerPicture(stored, art.setsPerPicture);
  const world = worldFromPort(stored, art, file.location, report);
  const level = buildLevel(world, art, context);
  await dressBonzo(level, pack, context);
  return { ...level, attachments: await soundsOfPack(pack, [], context) };
}

export async function inspectPortWorld(file: TreeFile, report: Reporter): Promise<Inspection> {
  const world = readPortWorld(await file.reader(), report);
  const { name, author, bonusScreen, hazards, goodies } = world;
  const screens = world.screens.toSorted((a, b) => a.id - b.id);
  const screenRows = screens.map(({ id, start, background, tiles, sprites }) => ({
    screen: id,
    start: [...start],
    background: `${background.kind} ${background.value}`,
    tiles: tiles.filter(({ sheet }) => sheet !== 'empty').length,
    sprites: sprites.length,
  }));
  const spriteRows = screens.flatMap(({ id, sprites }) =>
    sprites.map(({ box, ...rest }) => ({ screen: id, ...rest, box: [...box.corner, ...box.size] })),
  );
  return {
    format: 'world of the Monkey Shines port',
    facts: { name, author, bonusScreen },
    tables: tablesOf({
      Hazards: hazards.map((hazard, index) => ({ hazard: index, ...hazard })),
      Screens: screenRows,
      Sprites: spriteRows,
      Goodies: goodies.map((goodie) => ({ ...goodie })),
    }),
  };
}
