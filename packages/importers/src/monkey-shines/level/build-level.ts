import {
  type Affine,
  type FlatArea,
  hex,
  type Layer,
  listSome,
  type MonkeyShinesImageProperties,
  packCells,
  type Reporter,
} from '@levelport/core';
import {
  GOODIE_CLASSES,
  INTERFACE_PICTURE_NAMES,
  SCREEN,
  START_SCREEN,
  STATUS_BAR_HEIGHT,
  TILE_SIZE,
} from '@levelport/core/formats/monkey-shines';
import type { LevelParts, LoadContext } from '../../importer.js';
import type { Art, Screen, World } from '../world.js';
import { Backgrounds } from './backgrounds.js';
import { linkBonusDoors } from './door-links.js';
import { entitiesOf } from './entities.js';
import { placeScreens } from './groups.js';
import { Tilesets } from './tilesets.js';

const TO_WINDOW: Affine = [1, 0, 0, 0, 0, 1, 0, STATUS_BAR_HEIGHT, 0, 0, 1, 0];

/** Each screen becomes an area, placed in its group. */
export function buildLevel(world: World, art: Art, context: LoadContext): LevelParts {
  const { blobs, report } = context;
  const tilesets = new Tilesets(world, art, context);
  const backgrounds = new Backgrounds(art, blobs);
  const placements = placeScreens(world);
  const groups = [...new Set([...placements.values()].map(({ group }) => group))];
  const rank = ({ id }: Screen) => groups.indexOf(placements.get(id)!.group);
  const areas = world.screens
    .toSorted((a, b) => rank(a) - rank(b))
    .map((screen) => ({
      ...areaOf(screen, art, tilesets, backgrounds),
      placement: placements.get(screen.id)!,
    }));
  linkBonusDoors(areas, world);

  const parts: LevelParts = {
    properties: world.properties,
    areas,
    tilesets: tilesets.all,
  };
  for (const part of INTERFACE_PICTURE_NAMES) {
    const picture = art.interface[part];
    if (!picture) continue;
    const properties: MonkeyShinesImageProperties = { part };
    const key = blobs.addImage(`interface/${part}`, picture, properties);
    if (part === 'splash') parts.cover = key;
  }

  const bare = world.screens.filter((screen) => backgrounds.of(screen).isMissing);
  reportMissingArt(world, art, tilesets, bare, report);
  reportOddities(world, tilesets, report);
  return parts;
}

function areaOf(screen: Screen, art: Art, tilesets: Tilesets, backgrounds: Backgrounds): FlatArea {
  const named = (id: string, hasArt = true) => ({
    id,
    name: id,
    ...(!hasArt && { purpose: 'stand-in' as const }),
    properties: {},
  });
  const { image, color } = backgrounds.of(screen);
  const cells = packCells(screen.cells, (cell) => tilesets.tileOfCell(cell));
  const layers: Layer[] = [
    { kind: 'tiles', ...named('tiles', 'solids' in art.sheets), ...cells },
    { kind: 'entities', ...named('goodies', 'goodies' in art.sheets) },
    { kind: 'entities', ...named('sprites', 'sprites' in art.sheets) },
    { kind: 'entities', ...named('markers') },
  ];
  if (image)
    layers.unshift({ kind: 'images', ...named('background'), pieces: [{ image, x: 0, y: 0 }] });
  const { columns, rows } = SCREEN;
  return {
    kind: 'flat',
    id: `${screen.id}`,
    name: `Screen ${screen.id}`,
    properties: screen.properties,
    toGame: TO_WINDOW,
    grid: { orientation: 'orthogonal', cellWidth: TILE_SIZE, cellHeight: TILE_SIZE, columns, rows },
    ...(color && { backgroundColor: color }),
    layers,
    entities: entitiesOf(screen, tilesets),
  };
}

function reportMissingArt(
  { file }: World,
  art: Art,
  { missing }: Tilesets,
  bare: readonly Screen[],
  report: Reporter,
): void {
  const losses = [...missing].map(([name, indices]) =>
    art.sheets[name] ? `${name} ${listSome(indices)}` : name,
  );
  if (bare.length > 0)
    losses.push(`the background of screen ${listSome(bare.map(({ id }) => id))}`);
  if (losses.length === 0) return;
  const hasNone = Object.keys(art.sheets).length === 0;
  const unmapped = missing.has('sprites') && art.setsPerPicture.length === 0;
  report.warn(
    'missing-art',
    `${hasNone ? 'The world has no art' : `There is no art for ${losses.join('; ')}`}, so stand-ins are drawn.` +
      (unmapped ? ' Sprites keep their set number, and have no sheet or row.' : ''),
    { file },
    "Give the world's resource pack of the Java port (a .zip) with --assets.",
  );
}

function reportOddities(world: World, tilesets: Tilesets, report: Reporter): void {
  const { file, screens } = world;
  const warn = (what: string, values: (string | number)[], isOdd: (screen: Screen) => boolean) => {
    if (values.length === 0) return;
    const where = listSome(screens.filter(isOdd).map(({ id }) => id));
    const message = `Screen ${where} has ${what} of no known meaning: ${listSome(values, 6)}. They are kept as markers.`;
    report.warn('unknown-value', message, { file });
  };
  const unknown = new Set(tilesets.unknownCells);
  warn(
    'tiles',
    tilesets.unknownCells.map((cell) => hex(cell, 2)),
    ({ cells }) => [...cells].some((cell) => unknown.has(cell)),
  );
  const oddKinds = ({ goodies }: Screen) =>
    goodies.map(({ kind }) => kind).filter((kind) => !GOODIE_CLASSES[kind]);
  warn('goodies', [...new Set(screens.flatMap(oddKinds))], (screen) => oddKinds(screen).length > 0);
  const oddSets = ({ sprites }: Screen) =>
    sprites
      .map(({ set }) => set)
      .filter((index) => !tilesets.tileOfEntry({ sheet: 'sprites', index }));
  warn(
    'sprite sets',
    [...new Set(screens.flatMap(oddSets))],
    (screen) => oddSets(screen).length > 0,
  );

  if (![...screens.map(({ id }) => id), ...world.lostScreens].includes(START_SCREEN)) {
    const message = `The world has no screen ${START_SCREEN}, where play starts.`;
    report.warn('dangling-reference', message, { file });
  }
}
