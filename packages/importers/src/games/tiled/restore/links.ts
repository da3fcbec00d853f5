import { type FlatEntity, type Level, type Link, listSome, type Reporter } from '@levelport/core';
import { COMPANIONS, type TiledProperty, withLinkSuffixes } from '@levelport/core/formats/tiled';
import { referenceLinks } from '../level/entity.js';
import type { MapContext, ObjectLookup } from './context.js';
import { lookUp, setField, takeEdit } from './edits.js';

/** A link as its properties have it now, or nothing if they were removed. */
function restoreLink(
  exported: Link,
  name: string,
  properties: TiledProperty[],
  lookup: ObjectLookup,
  context: MapContext,
): Link | undefined {
  const { text, number } = lookUp(properties);
  const link = { ...exported };
  takeEdit(link, 'script', text(`${name}Id`));
  takeEdit(link, 'level', text(`${name}Level`));
  const objectId = number(name);
  if (objectId === undefined) {
    const file = text(`${name}Map`);
    const area =
      file === undefined || link.level !== undefined ? file : (context.areaOfFile(file) ?? file);
    takeEdit(link, 'area', area);
    takeEdit(link, 'entity', text(`${name}Entity`));
    // The number only tells of the entity, and may stay behind when that is changed.
    const objects = context.exported.find(({ area }) => area.id === exported.area)?.record.objects;
    const written = objects?.find(([entity]) => entity === exported.entity)?.[1];
    const isRenumbered = written && (number(`${name}Object`) ?? written) !== written;
    if (isRenumbered && link.entity === exported.entity)
      context.lose(`an edit of ${name}Object, which follows ${name}Entity`);
  } else {
    setField(link, 'entity', lookup.entityOf(objectId));
    const namesArea = link.entity !== undefined && link.area !== undefined;
    setField(link, 'area', namesArea ? context.id : undefined);
  }
  const hasTarget = (each: Link) =>
    (each.level ?? each.area ?? each.entity ?? each.script) !== undefined;
  return hasTarget(link) || !hasTarget(exported) ? link : undefined;
}

/** @param names Those of the links' properties. A level that came from Tiled has none. */
export function restoreLinks(
  { links }: FlatEntity,
  names: string[],
  properties: TiledProperty[],
  lookup: ObjectLookup,
  context: MapContext,
): Link[] {
  const taken = withLinkSuffixes(names);
  if (context.dialect.addsFacts) for (const name of ['holder', ...COMPANIONS]) taken.add(name);
  const kept = names.flatMap(
    (name, index) => restoreLink(links[index]!, name, properties, lookup, context) ?? [],
  );
  const references = properties.filter(({ name }) => !taken.has(name));
  const isNew = ({ label }: Link) => !kept.some((link) => link.label === label);
  const order = ({ label }: Link) => links.findIndex((link) => link.label === label) >>> 0;
  return [
    ...kept,
    ...referenceLinks(references, lookup.entityOf)
      .filter(isNew)
      .sort((a, b) => order(a) - order(b)),
  ];
}

/** Removes the links whose far end has been deleted, and says so. */
export function dropDanglingLinks(level: Level, file: string, report: Reporter): void {
  const entities = new Map(
    level.areas.map((area) => [area.id, new Set(area.entities.map(({ id }) => id))]),
  );
  const scripts = new Set(level.scripts.map(({ id }) => id));
  const owners: string[] = [];
  const prune = (owner: { id: string; links: Link[] }, ownArea?: string) => {
    const kept = owner.links.filter(({ level: other, area = ownArea, entity, script }) => {
      if (other !== undefined) return true;
      const ids = entities.get(area as string);
      return (
        (area === undefined || ids) &&
        (entity === undefined || ids?.has(entity)) &&
        (script === undefined || scripts.has(script))
      );
    });
    if (kept.length === owner.links.length) return;
    owners.push(ownArea === undefined ? `"${owner.id}"` : `"${owner.id}" of "${ownArea}"`);
    owner.links = kept;
  };
  for (const script of level.scripts) prune(script);
  for (const area of level.areas) for (const entity of area.entities) prune(entity, area.id);
  if (owners.length === 0) return;
  report.warn(
    'dangling-reference',
    `Links from ${listSome(owners)} lead to what is no longer there, and are dropped.`,
    { file },
  );
}
