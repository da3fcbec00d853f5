// The maps of a plan, laid over the level that they show.

import {
  type Blobs,
  gapBetween,
  groupBy,
  type Level,
  type SpatialArea,
  type SpatialEntity,
  UniqueNames,
} from '@levelport/core';
import { RESERVED_NAMES, type Sidecar, toXmlCharacters } from '@levelport/core/formats/tiled';
import type { LoadContext } from '../../../importer.js';
import { Ground } from '../../../shared/ground.js';
import {
  editedFacts,
  editsOfFacts,
  isAlike,
  lookUp,
  ownerOf,
  storedId,
  takePropertyEdits,
} from '../restore/edits.js';
import { withMembers } from './class-facts.js';
import { entityOf, type PlanContext } from './entity.js';
import { Heights } from './heights.js';
import { takePlace } from './place.js';
import type { Mark, Sheet, Storey } from './sheet.js';

const LOST_HINT =
  'Undo that edit, or remove levelport.json to have the plan read as an ordinary map.';

const recordOf = ({ map }: Sheet, { sidecar }: Pick<PlanContext, 'sidecar'>) =>
  sidecar?.maps.find(({ file }) => map.file.parent.file(file) === map.file);

function exportedStoreys(sheets: readonly Sheet[], sidecar: Sidecar) {
  const storeys = new Map<string, Storey | undefined>();
  for (const sheet of sheets) {
    for (const { id, entities = [] } of recordOf(sheet, { sidecar })?.layers ?? []) {
      const storey = sheet.layers.find(({ layer }) => layer.id === id)?.storey;
      for (const entity of entities) storeys.set(entity, storey);
    }
  }
  return storeys;
}

/** Tiles and pictures are drawn from the geometry, and paths from the entities' own. */
function reportDrawing(sheet: Sheet, plan: PlanContext): void {
  const { layers: records, facts } = recordOf(sheet, plan) ?? {};
  for (const { layer, storey } of sheet.layers) {
    const record = records?.find(({ id }) => id === layer.id);
    const isExported = records ? record !== undefined : storey?.tiles === layer;
    if (
      layer.type === 'tilelayer' &&
      (records || !isExported) &&
      sheet.paintOf(layer) !== (record?.paint ?? 0)
    )
      plan.lose(`the paint on the layer ${layer.name}, as its walls and floors are 3D geometry`, {
        sheet,
      });
    // The pieces of a large picture have no record, but lower numbers than what a user adds.
    if (layer.type === 'imagelayer' && records?.every(({ id }) => id < layer.id))
      plan.lose(`the picture ${layer.name}`, { sheet });
    const found = Object.fromEntries(layer.properties.map(({ name, value }) => [name, value]));
    const floorHeight = facts ? record?.floorHeight : found.floorHeight;
    for (const name of editedFacts({ floorHeight }, found))
      plan.lose(`an edit of the property ${name} of the layer ${layer.name}`, { sheet });
  }
  for (const edit of editsOfFacts(facts, sheet.map)) plan.lose(edit, { sheet });
  for (const { tileset } of sheet.map.tilesets)
    if ([tileset, ...tileset.tiles].some(({ properties }) => properties.length > 0))
      plan.lose(`a property in the tileset ${tileset.name}`, { sheet });
  const paths = new Map(plan.area.entities.map(({ id, path }) => [id, path?.points]));
  for (const mark of sheet.marks) {
    const { x, y, polygon, polyline = polygon } = mark.object;
    const points = paths.get(
      (ownerOf(mark.object) ?? (mark.object.polyline && storedId(mark.object))) as string,
    );
    if (!points || !polyline) continue;
    const isSame = (point: { x: number; y: number }, at: number) =>
      gapBetween(sheet.toPixel(points[at]!), [x + point.x, y + point.y]) < 0.1;
    if (polyline.length !== points.length || !polyline.every(isSame))
      plan.lose('a changed path', mark);
  }
}

/** The first map shows the properties of the area and of the level. */
function takeMapEdits(level: Level, area: SpatialArea, sheet: Sheet, plan: PlanContext): void {
  const { properties, file } = sheet.map;
  const player =
    !Object.hasOwn(area.properties, 'player') && properties.find(({ name }) => name === 'player');
  if (player && Array.isArray(player.value) && area.player) {
    if (player.value.length === 0) plan.library.emptied.add(file.name);
    area.player = withMembers(area.player, player.value, (name) =>
      plan.lose(`the value of ${name}`, { sheet }),
    );
  }
  if (player === undefined && area.player && recordOf(sheet, plan)?.facts)
    plan.lose('a map without its player', { sheet });
  const title = lookUp(properties).text('title');
  if (title && sheet.storeys.length > 0 && !isAlike(level.title, title)) level.title = title;
  const showsLevel =
    Object.keys(level.properties).length > 0 && !Object.hasOwn(area.properties, 'level');
  if (showsLevel) area.properties = { level: level.properties, ...area.properties };
  const own = properties.filter((each) => each !== player && each.name !== 'metresPerPixel');
  takePropertyEdits(area, own, { reserved: RESERVED_NAMES.map });
  if (!showsLevel) return;
  const { level: ofLevel, ...ofArea } = area.properties;
  [level.properties, area.properties] = [Object(ofLevel), ofArea];
}

/** What names a deleted entity goes, and a copy gets the shape of its model. */
function mendReferences(area: SpatialArea, copies: ReadonlyMap<string, string>): void {
  const ids = new Set(area.entities.map(({ id }) => id));
  const isThere = (id?: string) => id === undefined || ids.has(id);
  const follow = <Part extends { entity?: string }>(parts: Part[]) => [
    ...parts.filter(({ entity }) => isThere(entity)),
    ...[...copies].flatMap(([copy, model]) =>
      parts.filter(({ entity }) => entity === model).map((part) => ({ ...part, entity: copy })),
    ),
  ];
  area.meshes = follow(area.meshes);
  area.colliders = follow(area.colliders);
  for (const entity of area.entities) {
    const { lock, motion } = entity;
    entity.links = entity.links.filter((link) => link.level !== undefined || isThere(link.entity));
    if (!isThere(entity.parent)) delete entity.parent;
    if (lock) lock.keys = lock.keys.filter((key) => isThere(key.entity));
    if (motion?.kind === 'travel' && motion.team) motion.team = motion.team.filter(isThere);
  }
}

/** @param before A level of one area, which is spatial. It is left as it is. */
export async function readBack(
  { level: before, blobs }: { level: Level; blobs: Blobs },
  sheets: readonly Sheet[],
  { sidecar, library }: Pick<PlanContext, 'sidecar' | 'library'>,
  context: LoadContext,
): Promise<Level> {
  const level = structuredClone(before);
  const [exported, area] = [before.areas[0], level.areas[0]] as [SpatialArea, SpatialArea];
  const models = new Map(exported.entities.map((entity) => [toXmlCharacters(entity.id), entity]));
  const modelOf = (mark: Mark) => models.get(storedId(mark.object) as string);
  const isOutline = (mark: Mark) => mark.object.type === 'site' && !modelOf(mark);
  const marks = sheets
    .flatMap((sheet) => sheet.marks.toSorted((a, b) => a.object.id - b.object.id))
    .filter((mark) => ownerOf(mark.object) === undefined && !isOutline(mark));
  // A copy has the stored id too, but a later number.
  const marksOf = groupBy(marks, modelOf);
  const names = new UniqueNames(exported.entities.map(({ id }) => id));
  const idOf = (mark: Mark, model = modelOf(mark)) =>
    model && marksOf.get(model)![0] === mark ? model.id : names.take(`object-${mark.object.id}`);
  const ids = new Map(marks.map((mark) => [mark, idOf(mark)]));
  const byNumber = groupBy(marks, ({ object }) => object.id);
  const plan: PlanContext = {
    ...{ level: before, area: exported, sidecar, library },
    entityOf: (sheet, number) =>
      ids.get((byNumber.get(number) ?? []).find((mark) => mark.sheet === sheet)!),
    isOn: (sheet, id) =>
      marksOf.get(models.get(id as string))?.[0]?.sheet === sheet || id === undefined,
    lose(what, { sheet, object }) {
      const place = {
        file: sheet.map.file.location,
        ...(object && { structure: `object ${object.id}` }),
      };
      context.report.warn('edit-lost', `A 3D level has no place for ${what}.`, place, LOST_HINT);
    },
  };
  let ground: Promise<Ground> | undefined;
  const heights = new Heights(
    exported,
    () => (ground ??= Ground.of(exported, blobs)),
    sidecar && exportedStoreys(sheets, sidecar),
  );

  const found = new Map<string, SpatialEntity>();
  const copies = new Map<string, string>();
  for (const [mark, id] of ids) {
    const model = modelOf(mark);
    const entity = entityOf(mark, model, id, plan);
    if (!model || model.position) await takePlace(entity, model, mark, heights, plan);
    if (model && model.id !== id) copies.set(id, model.id);
    found.set(id, entity);
  }
  const shown =
    sidecar && new Set(sidecar.maps.flatMap(({ objects }) => objects.map(([id]) => id)));
  const kept = area.entities.flatMap((entity) => {
    // Where the first release read no geometry, it placed only what has an origin.
    const hadPlace =
      entity.position && (sheets[0]!.storeys.length > 0 || 'origin' in entity.properties);
    const wasShown = shown ? shown.has(entity.id) : hadPlace;
    const now = found.get(entity.id);
    found.delete(entity.id);
    return now ?? (wasShown ? [] : entity);
  });
  area.entities = [...kept, ...found.values()];
  mendReferences(area, copies);
  for (const sheet of sheets) reportDrawing(sheet, plan);
  if (sidecar) takeMapEdits(level, area, sheets[0]!, plan);
  await context.followEdits?.(level, before);
  return level;
}
