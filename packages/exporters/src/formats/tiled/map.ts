import { type FlatArea, LevelportError, type TileRef } from '@levelport/core';
import {
  AREA_RULES,
  affineThrough,
  facts,
  LARGEST_GID,
  ruleProperties,
  type SidecarLayer,
  type TiledMap,
  type TiledProperty,
  toTiledColor,
  usedTilesets,
  usualTilesets,
  withFlips,
} from '@levelport/core/formats/tiled';
import { abridgeTileset } from './abridge.js';
import type { ExportedTileset, FolderContext } from './context.js';
import { checkedFinite } from './finite.js';
import type { MapFrame } from './frames.js';
import { LayerWriter } from './layers.js';
import { neighborsOf } from './worlds.js';

/**
 * The first gid of each tileset that a map lists. A game's maps all have the same gids, whether
 * they offer every tileset or, having to embed them, only those that they need.
 */
function numberTilesets(
  { level, dialect, tilesets, embedsTilesets }: FolderContext,
  area: FlatArea,
) {
  const used = usedTilesets(area);
  const stated = area.tiled?.tilesets;
  const order = dialect.keepsForm
    ? new Set([...(stated ?? usualTilesets(area, level)), ...used])
    : tilesets.keys();
  const isListed = (id: string) =>
    dialect.keepsForm || !embedsTilesets || used.has(id) || stated?.includes(id);
  const firstGids = new Map<ExportedTileset, number>();
  let next = 1;
  for (const id of order) {
    const exported = tilesets.get(id);
    if (exported && isListed(id)) firstGids.set(exported, next);
    next += exported?.span ?? 0;
  }
  if (next - 1 <= LARGEST_GID) return firstGids;
  const message = `The level's tile ids run up to ${next - 1}, and Tiled's limit is ${LARGEST_GID}.`;
  throw new LevelportError('limit-exceeded', message, { area: area.id });
}

function mapProperties(
  { dialect, firstMap, worlds, ownFields, tileNames }: FolderContext,
  frame: MapFrame,
): TiledProperty[] {
  const { area, crop, space } = frame;
  const own = ownFields(area, dialect.reserved.map);
  const [column, row] = area.grid.origin ?? [0, 0];
  const origin = { originColumn: column + (crop?.column ?? 0), originRow: row + (crop?.row ?? 0) };
  const hasOrigin = Object.values(origin).some(Boolean) && !own.some(({ name }) => name in origin);
  const originFacts = hasOrigin && !area.tiled?.infinite ? facts(origin) : [];
  if (!dialect.addsFacts) return [...originFacts, ...own];
  const world = (area.placement && worlds.get(area.placement.group)) ?? [];
  const toGame = affineThrough(area.toGame, (point) => space.toArea(point));
  const rounded = toGame.map((value) => Number(Number(value.toFixed(12)).toPrecision(12)));
  return [
    ...facts({
      areaId: area.id,
      title: area.name,
      toGame: JSON.stringify(checkedFinite(rounded, { area: area.id })),
    }),
    ...originFacts,
    ...facts({ ...neighborsOf(frame, world), firstMap: world.length > 0 ? firstMap : undefined }),
    ...ruleProperties(AREA_RULES, area, { tiles: tileNames }),
    ...own,
  ];
}

export function describeMap(
  folder: FolderContext,
  frame: MapFrame,
): { map: TiledMap; layerRecords: SidecarLayer[] } {
  const { area, grid } = frame;
  const firstGids = numberTilesets(folder, area);
  const gidOf = (tile: TileRef) => {
    const exported = folder.tilesets.get(tile.tileset)!;
    return withFlips(firstGids.get(exported)! + exported.tiles.get(tile.tile)!.number, tile);
  };
  const writer = new LayerWriter({ ...folder, frame, gidOf });
  const layers = writer.write();
  const { infinite } = area.tiled ?? {};
  const isStaggered = grid.orientation === 'staggered' || grid.orientation === 'hexagonal';
  const map: TiledMap = {
    class: area.class,
    orientation: grid.orientation,
    renderorder: grid.renderOrder ?? 'right-down',
    width: (infinite ?? grid).columns,
    height: (infinite ?? grid).rows,
    tilewidth: grid.cellWidth,
    tileheight: grid.cellHeight,
    ...(grid.orientation === 'hexagonal' && { hexsidelength: grid.hexSideLength ?? 0 }),
    ...(isStaggered && {
      staggeraxis: grid.staggerAxis ?? 'y',
      staggerindex: grid.staggerIndex ?? 'odd',
    }),
    parallaxoriginx: area.parallaxOrigin?.[0],
    parallaxoriginy: area.parallaxOrigin?.[1],
    backgroundcolor: area.backgroundColor && toTiledColor(area.backgroundColor),
    infinite: infinite !== undefined,
    nextlayerid: writer.ids.next,
    nextobjectid: frame.ids.next,
    properties: mapProperties(folder, frame),
    tilesets: [...firstGids].map(([exported, firstgid]) => ({
      firstgid,
      source: exported.file,
      tileset: folder.abridgesTilesets ? abridgeTileset(exported, area, folder) : exported.document,
    })),
    layers,
    tiled: area.tiled,
  };
  return { map: checkedFinite(map, { area: area.id }), layerRecords: writer.records };
}
