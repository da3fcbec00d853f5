import {
  isExactlySame,
  kept,
  mapById,
  sumOf,
  type Tile,
  type Tileset,
  UniqueNames,
  type Vec2,
} from '@levelport/core';
import {
  ALIGNMENTS,
  type Dialect,
  dialectOfPart,
  facts,
  fieldsOf,
  LEFT_OUT,
  ObjectSpace,
  readLeftOut,
  type Sidecar,
  type SidecarTileset,
  TILE_RULES,
  type TiledTile,
  type TiledTileset,
  TileNames,
  toXmlCharacters,
  withoutHints,
} from '@levelport/core/formats/tiled';
import type { CatalogEntry } from '../level/gid-table.js';
import { annotate } from '../level/properties.js';
import { TileCatalog } from '../level/tile-catalog.js';
import { toCollision } from '../level/tileset.js';
import type { Library } from '../read/library.js';
import type { ReadMap } from '../read/map.js';
import type { MadePicture } from './blobs.js';
import { isAlike, setField, takeEdit, takePropertyEdits, takeRemainder } from './edits.js';
import { mergeEdits } from './merge.js';
import { type RuleEdits, ruleLosses, takeRuleEdits } from './rules.js';

/** Collision shapes as they would be after a trip through Tiled without edits. */
function echoCollision({ collision }: Tile) {
  return collision?.length
    ? collision.map((each) => ({
        ...new ObjectSpace().figureOf(new ObjectSpace().geometryOf(each)),
        class: each.class || undefined,
        name: each.name || undefined,
        properties: annotate(fieldsOf(each)).properties,
        fields: each.tiled?.fields,
      }))
    : undefined;
}

const isAlignment = (anchor: Vec2 = [0, 0]) =>
  [...ALIGNMENTS.values()].some((each) => isAlike(each, anchor));

/** A tile of which its map said nothing: what it has there now is added to what it had. */
function withUnsaid(
  before: Tile,
  now: Tile,
  document: TiledTile | undefined,
  { reserved }: Dialect,
): [Tile, TiledTile] {
  const added = document?.properties ?? [];
  const kept = fieldsOf(before, reserved.tile).filter(
    ({ name }) => !added.some((property) => property.name === name),
  );
  return [
    { ...now, class: now.class ?? before.class, animation: now.animation ?? before.animation },
    { id: now.id, ...document, properties: [...kept, ...added] },
  ];
}

/** Gives each tileset of an export back as the level's own, with the edits made to it. */
export class RestoringCatalog extends TileCatalog {
  /** As they were exported. Each map of JSON has its own copy, and any of them may be edited. */
  readonly #exported: Map<string, Tileset>;
  /** For each tileset, the level's tiles by Tiled's numbers. */
  readonly #tiles = new Map<Tileset, Map<number, Tile>>();
  #names?: { count: number; names: TileNames };

  constructor(
    library: Library,
    private readonly sidecar: Sidecar,
    private readonly dialect: Dialect,
    private readonly made: Map<string, MadePicture>,
  ) {
    super(library);
    const { tilesets } = sidecar.level;
    this.#exported = mapById(structuredClone(tilesets));
    this.ids = new UniqueNames(this.#exported.keys());
    for (const tileset of tilesets) this.tilesets.push(tileset);
  }

  /** Made anew only when a map has brought more tiles. */
  tileNames(): TileNames {
    const count = sumOf(this.tilesets, ({ tiles }) => tiles.length);
    if (this.#names?.count !== count)
      this.#names = { count, names: new TileNames(this.tilesets, this.sidecar.tilesets) };
    return this.#names.names;
  }

  /** An author may give several tilesets one name. They are then told apart by their places in the map. */
  #recordOf(document: TiledTileset, map: ReadMap): SidecarTileset | undefined {
    const isNamesake = ({ name }: { name: string }) =>
      toXmlCharacters(name) === toXmlCharacters(document.name);
    const records = this.sidecar.tilesets.filter(isNamesake);
    if (records.length < 2) return records[0];
    const image = document.image ?? document.tiles[0]?.image;
    const alike = records.filter(
      ({ tileset }) => this.#exported.get(tileset)?.tiles[0]?.image === image,
    );
    const twins = map.tilesets.filter(
      ({ tileset }) => isNamesake(tileset) && (tileset.image ?? tileset.tiles[0]?.image) === image,
    );
    return alike[twins.findIndex(({ tileset }) => tileset === document)];
  }

  protected override admit(document: TiledTileset, alignment: Vec2, map: ReadMap): CatalogEntry {
    const record = this.#recordOf(document, map);
    const tileset = this.tilesets.find(({ id }) => id === record?.tileset);
    const exported = tileset && this.#exported.get(tileset.id);
    if (!record || !tileset || !exported) {
      const entry = super.admit(document, alignment, map);
      takeRemainder(entry.tileset, entry.tileset.tiled, { isAuthored: !this.dialect.keepsForm });
      return entry;
    }

    const dialect = dialectOfPart(tileset, this.dialect);
    const numberAt = (index: number) => record.numbers?.[index] ?? exported.tiles[index]!.id;
    const numbered = () => new Map(tileset.tiles.map((tile, index) => [numberAt(index), tile]));
    const tiles = kept(this.#tiles, tileset, numbered);
    const found = this.convert(document, tileset.id, map);
    let nextId = tileset.tiles.reduce((most, { id }) => Math.max(most, id + 1), 0);
    const tile = (number: number): Tile | undefined => {
      const added = !tiles.has(number) && found.tile(number);
      if (added) {
        const adopted = { ...added, id: record.numbers ? nextId++ : number };
        tiles.set(number, adopted);
        tileset.tiles.push(adopted);
        setField(adopted, 'animation', framesOf(added));
      }
      return tiles.get(number);
    };
    const framesOf = ({ animation }: Tile) =>
      animation?.map((frame) => ({ ...frame, tile: tile(frame.tile)!.id }));

    // A tileset that could not be read says nothing about its tiles.
    if (found.tileset.tiles.length === 0) return { tileset, tile };
    const described = mapById(document.tiles);
    const rules = {
      tiles: this.tileNames(),
      tileset: tileset.id,
      ...ruleLosses(this.library, map.file, `the tileset ${tileset.name}`),
    };
    const own = dialect.addsFacts ? document.properties : [];
    const isUnsaid = readLeftOut('tilesLeftOut', own);
    const isShapeless = readLeftOut('shapesLeftOut', own);
    exported.tiles.forEach((before, index) => {
      const shown = found.tile(numberAt(index));
      if (!shown) return;
      const now = { ...shown, animation: framesOf(shown) };
      const stated = described.get(now.id);
      const whole: [Tile, TiledTile | undefined] = isUnsaid(now.id)
        ? withUnsaid(before, now, stated, dialect)
        : [now, stated];
      const edited = this.#editTile(before, ...whole, dialect, rules, isShapeless(now.id));
      if (isExactlySame(edited, before)) return;
      const target = tiles.get(numberAt(index))!;
      for (const key of Object.keys({ ...before, ...edited }) as (keyof Tile)[])
        this.#join(target, key, before, edited, `tile ${now.id} of "${document.name}"`, map);
    });
    for (const { id } of dialect.keepsForm ? found.tileset.tiles : document.tiles) tile(id);
    const now = { ...found.tileset, anchor: alignment };
    this.#editTileset(tileset, exported, now, document, dialect, map);
    return { tileset, tile };
  }

  /** Adds one map's edit of a field to those that other maps made. */
  #join<Owner>(
    owner: Owner,
    key: keyof Owner & string,
    before: Owner,
    edited: Owner,
    name: string,
    { file }: ReadMap,
  ) {
    const onClash = (path: string[]) =>
      this.library.report.warn(
        'not-imported',
        `Two maps change ${[key, ...path].join('.')} of ${name} in different ways. This map's change is kept.`,
        { file: file.location },
        'A level has each tileset once. Undo the change in one of the maps.',
      );
    setField(owner, key, mergeEdits(before[key], owner[key], edited[key], onClash));
  }

  #editTileset(
    tileset: Tileset,
    before: Tileset,
    now: Tileset,
    document: TiledTileset,
    dialect: Dialect,
    map: ReadMap,
  ) {
    const edited = { ...before };
    if (before.sheet && now.sheet) takeEdit(edited, 'sheet', now.sheet);
    if (dialect.keepsForm) {
      for (const key of ['tileWidth', 'tileHeight'] as const) takeEdit(edited, key, now[key]);
      if (isAlignment(before.anchor)) takeEdit(edited, 'anchor', now.anchor, [0, 0]);
    }
    // Tiled before 1.9 drops the class of a tileset.
    takeEdit(edited, 'class', now.class ?? before.class);
    takeEdit(edited, 'offset', now.offset, [0, 0]);
    for (const key of ['fitsGrid', 'keepsAspect'] as const) takeEdit(edited, key, now[key], false);
    takeRemainder(edited, now.tiled, { isAuthored: before.tiled?.isAuthored });
    const properties = withoutHints(
      document.properties.filter(
        ({ name }) => !(dialect.addsFacts && LEFT_OUT.some((fact) => fact === name)),
      ),
      dialect.hints.tileset(before),
      before.properties,
    );
    takePropertyEdits(edited, properties, { reserved: dialect.reserved.tileset, hasNoFacts: true });
    for (const key of Object.keys({ ...before, ...edited }) as (keyof Tileset)[]) {
      if (key !== 'tiles' && !isAlike(before[key], edited[key]))
        this.#join(tileset, key, before, edited, `"${document.name}"`, map);
    }
  }

  #editTile(
    before: Tile,
    now: Tile,
    document: TiledTile | undefined,
    dialect: Dialect,
    rules: Omit<RuleEdits, 'sources'>,
    isShapeless: boolean,
  ): Tile {
    const tile = { ...before };
    // A sheet that was made for Tiled counts only once it has been painted on.
    const isRepainted = this.made.get(now.image)?.isEdited ?? now.image !== before.image;
    if (isRepainted) Object.assign(tile, { image: now.image, rect: now.rect });
    takeEdit(tile, 'class', now.class, '');
    takeEdit(tile, 'animation', now.animation, []);
    const objects = document?.objectgroup?.objects.map((object, index) => {
      const own = before.collision?.find((each) => each.class === object.type)?.properties;
      const hints = dialect.hints.collision(toCollision(object, index));
      return { ...object, properties: withoutHints(object.properties, hints, own) };
    });
    const collision = objects?.map(toCollision);
    const shapes = collision?.map(({ propertyTypes, tiled, ...shape }) => ({
      properties: {},
      ...shape,
      fields: tiled?.fields,
    }));
    // `collides` stands in for such a shape, which goes when that is deleted.
    const areUnsaid =
      isShapeless &&
      !shapes?.length &&
      document?.properties.some(({ name }) => name === 'collides');
    if (!areUnsaid && !isAlike(echoCollision(before), shapes))
      setField(tile, 'collision', collision);
    takeRemainder(tile, now.tiled);
    const wasSolid = !this.sidecar.sparesHazards && dialect.addsFacts && before.collision?.length;
    const hints = wasSolid ? facts({ collides: true }) : dialect.hints.tile(before);
    const stated = withoutHints(document?.properties ?? [], hints, before.properties);
    const types = dialect.addsFacts ? TILE_RULES : [];
    const properties = takeRuleEdits(types, tile, stated, { ...rules, sources: [before] });
    takePropertyEdits(tile, properties, { reserved: dialect.reserved.tile, hasNoFacts: true });
    return tile;
  }
}
