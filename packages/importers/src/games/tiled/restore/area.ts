import type { FlatArea, Numbering } from '@levelport/core';
import { AREA_RULES, isOnMap, withLeftOut } from '@levelport/core/formats/tiled';
import { toObjectCoordinates, viewWithOffsets } from '../level/area.js';
import type { Enrolled, FolderContext, MapContext } from './context.js';
import {
  editsOfFacts,
  isAlike,
  lookUp,
  setField,
  takeColorEdit,
  takeEdit,
  takePropertyEdits,
  takeRemainder,
} from './edits.js';
import { restoreEntities } from './entities.js';
import { frameOf } from './frame.js';
import { growArea } from './growth.js';
import { LayerRestorer } from './layers.js';
import { ruleLosses, takeRuleEdits } from './rules.js';
import type { RestoringCatalog } from './tilesets.js';

/** An area that was named after its id, as in `Screen 1000`, is named after its new one. */
function nameOf({ model: { area }, id, kinship }: Enrolled, title: string | undefined): string {
  if (title !== undefined && title !== area.name) return title;
  if (id === area.id && kinship === 'same') return area.name;
  if (area.name.includes(area.id)) return area.name.replace(area.id, () => id);
  return kinship === 'same' ? area.name : id;
}

export function restoreArea(
  enrolled: Enrolled,
  folder: FolderContext,
  catalog: RestoringCatalog,
): FlatArea {
  const { map, model, kinship, placement } = enrolled;
  const { dialect } = folder;
  const { infinite, ...frame } = frameOf(enrolled, folder);
  const leftOut = kinship === 'new' ? [] : (model.record.leftOut ?? []);
  const gids = catalog.open({
    ...map,
    tilesets: map.tilesets.map((use) => ({ ...use, tileset: withLeftOut(use.tileset, leftOut) })),
  });
  const tileNames = catalog.tileNames();
  const lose = (what: string) => folder.library.lose(what, map.file);
  const context: MapContext = { ...folder, ...enrolled, ...frame, gids, tileNames, lose };

  const area: FlatArea = { ...model.area, id: enrolled.id, grid: frame.grid };
  if (kinship === 'same') editsOfFacts(model.record.facts, map).forEach(lose);
  const reserved = dialect.reserved.map;
  const title = reserved && lookUp(map.properties).text('title');
  area.name = nameOf(enrolled, isAlike(model.area.name, title) ? undefined : title);
  if (kinship === 'new') {
    area.properties = {};
    for (const key of ['propertyTypes', 'original', 'viewBounds', 'tiled'] as const)
      delete area[key];
  }
  if (!dialect.addsFacts && !frame.crop && (infinite || !area.grid.origin)) {
    takeEdit(area, 'toGame', toObjectCoordinates(map));
    if (!placement) takeEdit(area, 'viewBounds', viewWithOffsets(map));
  }
  setField(area, 'placement', placement);
  // Tiled before 1.9 drops the class of a map.
  takeEdit(area, 'class', map.class || area.class);
  takeEdit(area, 'parallaxOrigin', map.parallaxOrigin, [0, 0]);
  takeColorEdit(area, 'backgroundColor', map.backgroundColor);
  const isAdded = ({ name }: { name: string }) =>
    /^origin(Column|Row)$/.test(name) && !Object.hasOwn(area.properties, name);
  const stated = map.properties.filter((property) => !isAdded(property));
  const properties = takeRuleEdits(dialect.addsFacts ? AREA_RULES : [], area, stated, {
    tiles: tileNames,
    // A new map that says nothing of the player has that of the others.
    sources: kinship === 'new' ? [{ properties: {} }, model.area] : [model.area],
    ...ruleLosses(folder.library, map.file),
  });
  takePropertyEdits(area, properties, { reserved, kin: model.area });

  const layers = new LayerRestorer(context);
  area.layers = layers.restore();
  const { entities, numbers } = restoreEntities(context, layers.entityLayers);
  area.entities = entities;
  const { tilesetIds } = context.gids;
  const isAuthored = (id: string) =>
    catalog.tilesets.some((each) => each.id === id && each.tiled?.isAuthored);
  const objects = entities.filter(isOnMap).map(({ id }) => [id, numbers.get(id)]);
  const isSameMap = kinship !== 'new';
  takeRemainder(area, map.tiled, {
    infinite,
    addedLayers: Object.fromEntries(layers.added),
    tilesets: dialect.keepsForm ? tilesetIds : tilesetIds.filter(isAuthored),
    layers: numberingOf(
      layers.numbers,
      map.tiled?.layers,
      model.area.tiled?.layers,
      isSameMap && layers.areAsExported,
    ),
    objects: numberingOf(
      numbers,
      map.tiled?.objects,
      model.area.tiled?.objects,
      isSameMap && isAlike(objects, model.record.objects),
    ),
  });
  context.gids.reportDangling();
  return frame.beyond?.length ? growArea(area, frame.beyond, context) : area;
}

/**
 * Parts are numbered anew at each export. Once they are other than those exported, their numbers
 * have to be kept, since properties and programs point at them.
 */
function numberingOf(
  found: ReadonlyMap<string, number>,
  stated: Numbering | undefined,
  before: Numbering | undefined,
  areAsExported: boolean,
): Numbering {
  if (areAsExported && !before?.numbers) return { ...stated };
  const numbers = [...found].filter(([id, number]) => id !== String(number));
  return { ...stated, ...(numbers.length > 0 && { numbers: Object.fromEntries(numbers) }) };
}
