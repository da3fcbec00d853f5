// What the entities of flat and spatial areas have in common.
import {
  type Annotated,
  type Area,
  type Entity,
  groupBy,
  type Link,
  type Lock,
  type Touch,
} from '@levelport/core';
import type { LevelFolder } from './level-folder.js';
import type { SceneNode } from './text/documents.js';
import { type Fields, floats, NodeLink } from './text/values.js';

/** What an entity is made of, apart from its place in the level. */
export interface Body {
  type: string;
  fields?: Fields;
  children?: SceneNode[];
}

/** Its `fields` and `children` are its alone. `shareClasses` gives it its body. */
export interface EntityNode extends SceneNode {
  class: string;
  body: Body;
}

const EARSHOT_METRES = 32;

export const areaKey = (area: string) => JSON.stringify([area]);
export const entityKey = (area: string, entity: string) => JSON.stringify([area, entity]);

const unlessEmpty = <T extends object>(value: T) =>
  Object.keys(value).length > 0 ? value : undefined;

export function metadataOf(part: Annotated & { id: string; class?: string }): Fields {
  return {
    'metadata/id': part.id,
    'metadata/class': part.class || undefined,
    'metadata/properties': unlessEmpty(part.properties),
  };
}

/** A rule's fields under the names that its script exports. */
export function exported(rule: object): Fields {
  const snakeCase = (name: string) => name.replace(/[A-Z]/g, (first) => `_${first.toLowerCase()}`);
  // A level may hold fields that we do not know, under any name.
  const isPlain = ([name, value]: [string, unknown]) =>
    /^[a-z]\w*$/.test(name) && name !== 'script' && ['number', 'boolean'].includes(typeof value);
  const entries = Object.entries(rule).filter(isPlain);
  return Object.fromEntries(entries.map(([name, value]) => [snakeCase(name), value]));
}

/**
 * A script with what it exports. All their numbers are floats: the editor would take an integer
 * for another value, and save it in each instance, where it hides any later edit of the scene.
 */
export const scripted = (folder: LevelFolder, script: string, fields: Fields = {}): Fields => ({
  script: folder.script(script),
  ...floats(fields),
});

/** A child that adds one behaviour to its parent. */
export function part(
  folder: LevelFolder,
  name: string,
  script: string,
  fields?: Fields,
): SceneNode {
  return { name, type: 'Node', fields: scripted(folder, script, fields) };
}

export const touchPart = (folder: LevelFolder, touch: Touch = {}) =>
  part(folder, 'Touch', 'touch', exported(touch));

function lockPart(folder: LevelFolder, { keys, needs, hides }: Lock, area: Area): SceneNode {
  const fields = {
    keys: keys.map((key) => new NodeLink(entityKey(key.area ?? area.id, key.entity))),
    needs_all: needs === 'all',
    hides,
  };
  return { ...part(folder, 'Lock', 'lock', fields), groups: ['locks'] };
}

function soundParts(
  folder: LevelFolder,
  { sounds = {}, position }: Entity,
  area: Area,
): SceneNode[] {
  return Object.entries(sounds).flatMap(([event, key]) => {
    const stream = folder.sound(key);
    if (!stream) return [];
    const isLoop = event === 'loop';
    const isHeardAnywhere = area.kind === 'flat' ? !isLoop : !position;
    const fades = area.kind === 'spatial' && position && { max_distance: EARSHOT_METRES };
    return {
      name: `${event}_sound`,
      type: `AudioStreamPlayer${isHeardAnywhere ? '' : area.kind === 'flat' ? '2D' : '3D'}`,
      // A sound goes on when its entity is taken away.
      fields: {
        stream,
        ...fades,
        ...(isLoop ? { script: folder.script('loop') } : { process_mode: 3 }),
      },
    };
  });
}

function linkFields(links: readonly Link[], area: Area): Fields {
  const isNode = (link: Link) =>
    link.level === undefined && (link.entity ?? link.area) !== undefined;
  const pathOf = ({ area: id = area.id, entity }: Link) =>
    new NodeLink(entity === undefined ? areaKey(id) : entityKey(id, entity));
  const byType = [...groupBy(links.filter(isNode), ({ type }) => type)];
  return {
    'metadata/links': unlessEmpty(
      Object.fromEntries(byType.map(([type, some]) => [type, some.map(pathOf)])),
    ),
    'metadata/outer_links': unlessEmpty(
      links.filter((link) => !isNode(link)).map((link) => ({ ...link })),
    ),
  };
}

/**
 * An entity with its name, group, metadata, links, lock and sounds.
 * @param own Its transform, and the children that no other entity could share.
 */
export function entityNode(
  folder: LevelFolder,
  area: Area,
  entity: Entity,
  body: Body,
  own: Pick<SceneNode, 'fields' | 'children'> = {},
): EntityNode {
  const { id, name, role, team, parent, lock, links, texts } = entity;
  const pages = folder.data.level.texts?.filter((text) => texts?.includes(text.id)) ?? [];
  return {
    name: name || entity.class || role,
    key: entityKey(area.id, id),
    groups: [role],
    class: entity.class || role,
    body: { ...body, children: [...(body.children ?? []), ...soundParts(folder, entity, area)] },
    fields: {
      ...own.fields,
      ...metadataOf(entity),
      'metadata/team': team,
      'metadata/holder':
        parent === undefined ? undefined : new NodeLink(entityKey(area.id, parent)),
      'metadata/texts': unlessEmpty(pages.map(({ text }) => text)),
      ...linkFields(links, area),
    },
    children: [...(own.children ?? []), ...(lock ? [lockPart(folder, lock, area)] : [])],
  };
}
