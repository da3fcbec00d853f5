import { walkLayers } from '../../level/layers.js';
import type { Collision, FlatArea, Level, Tile, TileRef, Tileset } from '../../level/types.js';
import type { TiledObject, TiledProperty } from './documents.js';
import { facts, type OwnerKind, RESERVED_NAMES } from './facts.js';

/** How a level is spelled as maps, and so how those are read back. */
export interface Dialect {
  /** Whether maps carry the level's typed fields as properties, and its ranges and paths as objects. */
  addsFacts: boolean;
  /** Whether names, alignments and images stay as they are, rather than being fitted to loaders. */
  keepsForm: boolean;
  /** What comes before its number in the id of a new object. */
  idPrefix: string;
  /** The names that levelport uses on each kind of owner. Without them, no name is changed. */
  reserved: Partial<Record<OwnerKind, ReadonlySet<string>>>;
  /** The properties by which engines' loaders tell what is solid. */
  hints: {
    tileset(tileset: Tileset): TiledProperty[];
    tile(tile: Tile): TiledProperty[];
    collision(collision: Collision): TiledProperty[];
    object(object: Pick<TiledObject, 'gid' | 'point' | 'text'>): TiledProperty[];
  };
}

const UNITY_TRIGGER = { 'unity:IsTrigger': true };

const isHazard = (collision: Collision) => collision.class === 'hazard';

const GAME: Dialect = {
  addsFacts: true,
  keepsForm: false,
  idPrefix: 'object-',
  reserved: RESERVED_NAMES,
  hints: {
    // Godot has no tile that is only touched, so hazards get a physics layer that bodies ignore.
    tileset: ({ tiles }) =>
      tiles.some(({ collision }) => collision?.some(isHazard))
        ? facts({ collision_layer_1: '2' })
        : [],
    tile: ({ collision = [] }) => (collision.every(isHazard) ? [] : facts({ collides: true })),
    collision(collision) {
      if (isHazard(collision)) return facts({ physics_layer: 1, ...UNITY_TRIGGER });
      return collision.class === 'one-way' ? facts({ one_way: true }) : [];
    },
    object: ({ gid, point, text }) =>
      gid || point || text ? [] : facts({ godot_node_type: 'area', ...UNITY_TRIGGER }),
  },
};

const none = () => [];

/** As its author had it, with nothing added or renamed. */
const AUTHORED: Dialect = {
  addsFacts: false,
  keepsForm: true,
  idPrefix: '',
  reserved: {},
  hints: { tileset: none, tile: none, collision: none, object: none },
};

export const dialectOf = ({ source }: Pick<Level, 'source'>): Dialect =>
  source.game === 'tiled' ? AUTHORED : GAME;

/** For a part that a user may have added to the export of a game. */
export const dialectOfPart = ({ tiled }: Pick<Tileset, 'tiled'>, level: Dialect): Dialect =>
  tiled?.isAuthored ? AUTHORED : level;

/** An owner's own property wins over a hint of its name. */
export const withHints = (own: TiledProperty[], hints: TiledProperty[]): TiledProperty[] => [
  ...own,
  ...hints.filter((hint) => !own.some(({ name }) => name === hint.name)),
];

/** The way back, given the properties that the owner had before. */
export const withoutHints = (found: TiledProperty[], hints: TiledProperty[], before: object = {}) =>
  found.filter(
    ({ name, value }) =>
      Object.hasOwn(before, name) ||
      !hints.some((hint) => hint.name === name && hint.value === value),
  );

export const paintedTiles = ({ layers }: FlatArea): TileRef[] =>
  [...walkLayers(layers)].flatMap((layer) => ('palette' in layer ? layer.palette : []));

export function usedTiles(area: FlatArea): TileRef[] {
  const { entities, player } = area;
  const sprites = entities.flatMap(({ sprite }) => sprite ?? []);
  const poses = [player, ...entities.map(({ motion }) => motion)].flatMap((rule) =>
    Object.values(rule?.sprites ?? {}),
  );
  return [...paintedTiles(area), ...sprites, ...poses];
}

export const usedTilesets = (area: FlatArea): Set<string> =>
  new Set(usedTiles(area).map(({ tileset }) => tileset));

/** The ids of the tilesets that an author's map lists, unless its remainder says otherwise. */
export function usualTilesets(area: FlatArea, level: Pick<Level, 'areas' | 'tilesets'>): string[] {
  const ids = level.tilesets.map(({ id }) => id);
  if (level.areas.length === 1) return ids;
  const used = usedTilesets(area);
  return ids.filter((id) => used.has(id));
}
