import {
  counted,
  identityAffine,
  LevelportError,
  type SpatialArea,
  stackFolders,
  withoutExtension,
} from '@levelport/core';
import type { LevelParts, LoadContext } from '../../../importer.js';
import { digestOfBytes } from '../../../shared/digest.js';
import { Faults } from '../bsp/faults.js';
import { DAMAGE_HINT, type MapFile } from '../bsp/map-file.js';
import { openMapFile } from '../bsp/open-map.js';
import { FORMATS } from '../bsp/signatures.js';
import { engineOf } from '../game/engines.js';
import type { GameFiles } from '../game/game-files.js';
import type { ListedMap } from '../game/maps.js';
import { placeModels } from '../models/place-models.js';
import { applyRules } from '../play/rules.js';
import { attachSounds, gatherMessages } from '../play/sounds.js';
import { BODY, playerIn, World } from '../play/world.js';
import type { Quake3LevelProperties } from '../properties.js';
import { plainTitle } from '../text/tokens.js';
import { collidersOf } from './colliders.js';
import { aimAtTargets, readEntities } from './entities.js';
import { Images } from './images.js';
import { linkEntities } from './links.js';
import { Materials } from './materials.js';
import { Missing } from './missing.js';
import { buildScenery } from './scenery.js';

/** No unit is stored. An inch is the custom. */
const METRES_PER_UNIT = 0.0254;

/** This and the one above it mark a surface's slot as unused. */
const NO_LIGHT_STYLE = 254;

async function coverOf({ file, name }: ListedMap, images: Images) {
  const stem = withoutExtension(file.name);
  const image =
    (await images.find(`levelshots/${name}`)) ??
    (await images.find(`levelshots/${stem}`)) ??
    (await images.find(`meta/${stem}/${stem}`)) ??
    (await images.find(stem, stackFolders([file.parent])));
  return image && images.blobs.addImage('images/cover', image.picture);
}

function warnOfWhatIsUnread(map: MapFile, file: string, { report }: LoadContext): void {
  const [, games] = FORMATS[map.format];
  if (!map.variant.geometry) {
    const message = `Only the entities of this map are imported: the format of ${games} is untried on real files.`;
    report.warn('untried-format', message, { file }, '`levelport inspect` shows its lumps.');
  }
  const groups = map.lump('lightGroups').count;
  if (groups > 0) {
    const message = `Lights that scripts switch are left off: ${counted(groups, 'group')}.`;
    report.warn('not-imported', message, { file });
  }
  const { styles } = map.variant.surface;
  if (styles === undefined) return;
  const seconds = map.lump('surfaces').records((reader) => reader.skip(styles + 1).u8());
  const count = seconds.filter((style) => style > 0 && style < NO_LIGHT_STYLE).length;
  if (count === 0) return;
  const message = `Lights that flicker or can be switched are left off, on ${counted(count, 'surface')}.`;
  report.warn('not-imported', message, { file });
}

export async function loadMap(
  found: ListedMap,
  files: GameFiles,
  context: LoadContext,
): Promise<LevelParts> {
  const { blobs, report, assets, thorough } = context;
  const file = found.file.location;
  // The scripts are read while another thread unpacks the map.
  const [map, { art, report: artReport }] = await Promise.all([
    openMapFile(found.file),
    files.open(engineOf(found.format), assets),
  ]);
  map.checkLumps(report);
  warnOfWhatIsUnread(map, file, context);

  const faults = new Faults();
  for (const diagnostic of artReport.diagnostics) report.add(diagnostic);
  const { shaders } = art;
  const missing = new Missing();
  const images = new Images(art, blobs, report, missing, map.encoding);
  const materials = new Materials(shaders, images, report);
  const sources = { found, art, shaders, images, materials, missing, faults, blobs, report };
  const entities = await readEntities(map, faults);
  const entityLump = map.lump('entities').placeOf(0);
  linkEntities(entities, entityLump, report, thorough);
  const scenery = map.variant.geometry && (await buildScenery(map, entities, sources));
  aimAtTargets(entities);
  if (scenery?.geometry.surfaces.some(({ liveLight = 0 }) => liveLight > 1)) {
    const message =
      'Lamps that the game adds as it draws are left off. Their bounced light is there.';
    report.warn('not-imported', message, { file });
  }

  const world = new World(entities, scenery?.brushModels ?? [], report, entityLump);
  const isQuake3 = applyRules(world, map.format, report, entityLump);
  const hasMd3s = scenery && FORMATS[map.format][0] === 'quake3';
  const placed = hasMd3s ? await placeModels(map, world, scenery, isQuake3, sources) : undefined;
  const attachments = await attachSounds(entities, art, blobs, missing);
  const texts = gatherMessages(entities);
  if (thorough) (await import('../inspect/audit.js')).audit(map, faults, report);
  faults.reportTo(report);
  missing.reportTo(report, file);

  const area: SpatialArea = {
    kind: 'spatial',
    id: 'main',
    name: found.id,
    toGame: identityAffine(),
    metresPerUnit: METRES_PER_UNIT,
    player: isQuake3 ? playerIn(world) : { ...BODY },
    properties: {},
    meshes: [],
    colliders:
      scenery?.brushModels.flatMap((model) =>
        collidersOf(model, scenery.geometry, blobs, isQuake3),
      ) ?? [],
    ...scenery?.area,
    entities,
  };
  if (entities.length + area.meshes.length + area.colliders.length === 0) {
    const message = 'Expected entities, surfaces or brushes, but none could be read.';
    const place = { file, structure: 'lump directory', offset: map.variant.directory.offset };
    throw new LevelportError('damaged', message, place, DAMAGE_HINT);
  }

  const author = plainTitle(found.arena?.get('author')) ?? plainTitle(world.setting('author'));
  const cover = await coverOf(found, images);
  const properties: Quake3LevelProperties = {
    ...(found.arena && { arena: Object.fromEntries(found.arena) }),
    ...(scenery && { lightFactor: map.variant.lightFactor }),
  };
  return {
    ...(author && { author }),
    source: { game: FORMATS[map.format][0], format: map.format, path: found.path },
    digest: digestOfBytes(map.reader.data),
    properties,
    areas: [area],
    materials: [...(scenery?.materials ?? []), ...(placed?.materials ?? [])],
    attachments,
    ...(placed && placed.models.length > 0 && { models: placed.models }),
    ...(texts.length > 0 && { texts }),
    ...(cover && { cover }),
  };
}
