// A plan of the first release has no record, so only its objects tell what it was made from.

import {
  gapBetween,
  type LevelData,
  LevelportError,
  listSome,
  mapById,
  type SpatialArea,
  type SpatialEntity,
  type Vec3,
} from '@levelport/core';
import { fieldsOf, RESERVED_NAMES } from '@levelport/core/formats/tiled';
import { REMAP_HINT, refuseOriginal } from '../../../patch/origin.js';
import { lookUp, storedId } from '../restore/edits.js';
import { ADDED } from './entity.js';
import type { Mark, Sheet } from './sheet.js';

/** An object, with the level's entity of its id. */
interface Match {
  mark: Mark;
  entity?: SpatialEntity;
}

/** Most of the level's entities must be as the plan has them. */
function checkSource(matches: readonly Match[], id: string, file: string): void {
  const marks = matches.filter(({ mark }) => /^entity-/.test(storedId(mark.object) ?? ''));
  const known = marks.filter(({ mark, entity }) => {
    const own = mark.object.properties.filter(
      ({ name }) => entity && Object.hasOwn(entity.properties, name),
    );
    return own.length > 0 && own.every(({ name, value }) => entity!.properties[name] === value);
  });
  if (known.length * 2 >= marks.length) return;
  const message = `${id} is not the source of this plan: it has only ${known.length} of its ${marks.length} entities.`;
  throw new LevelportError('wrong-original', message, { file });
}

/**
 * A remap left no note on these plans. It shows as a change to all of a class or of a property, and
 * its classes do not begin as the level's do, with `weapon_` or the like.
 */
function refuseRemapped(matches: readonly Match[], { entities }: SpatialArea, file: string): void {
  const familyOf = (kind: string) => kind.split('_')[0];
  const families = new Set(entities.map((entity) => familyOf(entity.class)));
  const [renamed, kept] = [new Set<string>(), new Set<string>()];
  for (const { mark, entity } of matches) {
    if (!entity) continue;
    const { type, properties } = mark.object;
    const isForeign =
      type !== '' &&
      !families.has(familyOf(type)) &&
      !properties.some(({ value }) => value === type);
    (isForeign ? renamed : kept).add(`the class ${entity.class}`);
    const fields = fieldsOf(entity, RESERVED_NAMES.object);
    const others = properties.filter(({ name }) => !fields.some((field) => field.name === name));
    for (const field of fields) {
      const isRenamed =
        !properties.some(({ name }) => name === field.name) &&
        others.some(
          ({ name, value }) =>
            !ADDED.test(name) &&
            !RESERVED_NAMES.object.has(name) &&
            `${value}` === `${field.value}`,
        );
      (isRenamed ? renamed : kept).add(`the property ${field.name}`);
    }
  }
  const names = [...renamed].filter((name) => !kept.has(name));
  if (names.length === 0) return;
  throw new LevelportError(
    'format-mismatch',
    `This seems to have been converted with --remap, which has changed ${listSome(names)}.`,
    { file },
    `${REMAP_HINT} If you changed a class yourself, change its classname too.`,
  );
}

/**
 * A user drags an object or types its `origin`. One that stands at an origin that is not the map's
 * was exported from another version.
 */
function checkOrigins(matches: readonly Match[], id: string, file: string): void {
  for (const { mark, entity } of matches) {
    const { x, y, type, properties } = mark.object;
    const origin = lookUp(properties).text('origin');
    if (!origin || !entity || origin === entity.properties.origin) continue;
    const isAt = (point?: number[]) =>
      point && gapBetween(mark.sheet.toPixel(point as Vec3), [x, y]) < 0.01;
    if (isAt(origin.trim().split(/\s+/).map(Number)) && !isAt(entity.position))
      refuseOriginal(id, file, `it has no ${type} at ${origin}, where the plan was made with one`);
  }
}

export function checkBarePlan(sheets: readonly Sheet[], { level }: LevelData): void {
  const area = level.areas[0] as SpatialArea;
  const byId = mapById(area.entities);
  const matches = sheets
    .flatMap((sheet) => sheet.marks)
    .map((mark) => ({ mark, entity: byId.get(storedId(mark.object)!) }));
  const { file } = sheets[0]!.map;
  checkSource(matches, level.id, file.location);
  refuseRemapped(matches, area, file.location);
  checkOrigins(matches, level.id, level.source.path);
}
