import { type FlatEntity, groupBy, isExactlySame, type Link } from '@levelport/core';
import {
  asStated,
  COMPANIONS,
  type Companion,
  companionFigure,
  companionId,
  dialectOfPart,
  ENTITY_RULES,
  entityFacts,
  entityGeometry,
  facts,
  type Hanging,
  linkNames,
  namesOfHeld,
  ruleProperties,
  type TiledObject,
  type TiledProperty,
  withHints,
} from '@levelport/core/formats/tiled';
import type { MapContext } from './context.js';

/** The objects of one map. */
export class ObjectWriter {
  /** Ranges, paths and the shapes of sprites, gathered while their owners are written. */
  readonly companions = new Map<Companion, TiledObject[]>(COMPANIONS.map((kind) => [kind, []]));
  /** What each entity holds off the map, such as an inventory. */
  readonly #held: Map<string | undefined, FlatEntity[]>;
  readonly #scriptTexts: Map<string, string>;

  constructor(private readonly map: MapContext) {
    this.#scriptTexts = new Map(map.level.scripts.map(({ id, text }) => [id, text]));
    const offMap = map.frame.area.entities.filter(({ id }) => !map.frame.objectIds.has(id));
    this.#held = groupBy(offMap, ({ parent }) => parent);
  }

  objectOf(entity: FlatEntity): TiledObject {
    const { dialect, frame, gidOf, ownFields, tileNames, tilesets } = this.map;
    const { tiled } = entity;
    const sprite = entity.position && entity.sprite;
    const tile = sprite && tilesets.get(sprite.tileset)!.tiles.get(sprite.tile)!.tile;
    const isInherited = ({ name }: TiledProperty) =>
      tiled?.inherited?.includes(name) &&
      isExactlySame(tile?.properties[name], entity.properties[name]);
    const own = ownFields(entity, dialect.reserved.object)
      .filter((field) => !isInherited(field))
      .map((field) => this.#renumber(field, entity));
    const added = dialect.addsFacts
      ? [
          ...entityFacts(entity),
          ...this.#relations(entity, own),
          ...ruleProperties(ENTITY_RULES, entity, { tiles: tileNames, space: frame.space }),
        ]
      : [];
    const geometry = entityGeometry(entity, frame.space, this.#hangingOf(entity));
    const gid = sprite && gidOf(sprite);
    const hints = dialectOfPart(entity, dialect).hints.object({ ...geometry, gid });
    return {
      id: frame.objectIds.get(entity.id)!,
      name: entity.name ?? '',
      type: tiled?.inheritsClass && entity.class === tile?.class ? '' : entity.class,
      ...(gid && { gid }),
      ...asStated(geometry, tiled, frame.space, tile?.rect),
      visible: !entity.hidden,
      opacity: entity.opacity,
      properties: withHints([...added, ...own, ...this.#addCompanions(entity)], hints),
      tiled,
    };
  }

  #hangingOf({ sprite }: FlatEntity): Hanging | undefined {
    if (!sprite) return undefined;
    const { tileset, tiles, alignment } = this.map.tilesets.get(sprite.tileset)!;
    const size = sprite.size ?? tiles.get(sprite.tile)!.tile.rect;
    return { size, anchor: tileset.anchor ?? [0, 0], alignment };
  }

  /** An object reference follows the link of its name, since merging renumbers objects. */
  #renumber(property: TiledProperty, { links }: FlatEntity): TiledProperty {
    if (property.type !== 'object') return property;
    const target = links.find(({ label }) => label === property.name)?.entity;
    const value = target === undefined ? undefined : this.map.frame.objectIds.get(target);
    return value === undefined ? property : { ...property, value };
  }

  #relations({ id, parent, links }: FlatEntity, fields: TiledProperty[]): TiledProperty[] {
    const holder = parent === undefined ? undefined : this.map.frame.objectIds.get(parent);
    const names = linkNames(links, fields);
    return [
      ...facts({ holder }, 'object'),
      ...facts({ holds: namesOfHeld(this.#held.get(id)) }),
      ...links.flatMap((link, index) => this.#linkProperties(link, names[index]!)),
    ];
  }

  /** Tiled's object references cannot cross maps, so the far end of such a link is spelled out. */
  #linkProperties({ level, area, entity, script }: Link, name: string): TiledProperty[] {
    const { frame, frames } = this.map;
    const target = level === undefined ? frames.get(area ?? frame.area.id) : undefined;
    const object = entity === undefined ? undefined : target?.objectIds.get(entity);
    const text = script === undefined ? undefined : this.#takeScriptText(script);
    const scriptFacts = facts({ [`${name}Id`]: script, [`${name}Text`]: text });
    if (target === frame && object) return [...facts({ [name]: object }, 'object'), ...scriptFacts];
    const elsewhere = facts({
      [`${name}Level`]: level,
      [`${name}Map`]: area === undefined ? undefined : (target?.file ?? area),
      [`${name}Object`]: object,
      [`${name}Entity`]: entity,
    });
    return [...elsewhere, ...scriptFacts];
  }

  /** Only the first link to a script shows its text, since thousands may share a long one. */
  #takeScriptText(script: string): string | undefined {
    const text = this.#scriptTexts.get(script);
    this.#scriptTexts.delete(script);
    return text;
  }

  #addCompanions(entity: FlatEntity): TiledProperty[] {
    const { ids, space } = this.map.frame;
    return COMPANIONS.flatMap((kind) => {
      const figure = companionFigure(entity, kind);
      if (!figure) return [];
      const id = ids.take(companionId(kind, entity.id));
      const geometry = space.geometryOf(figure);
      this.companions.get(kind)!.push({
        ...{ id, name: '', type: kind, ...geometry, visible: !entity.hidden },
        properties: [...facts({ ownerId: entity.id }), ...this.map.dialect.hints.object(geometry)],
      });
      return facts({ [kind]: id }, 'object');
    });
  }
}
