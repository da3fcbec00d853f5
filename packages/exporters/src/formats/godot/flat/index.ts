import {
  centreOf,
  cornersOf,
  type FlatArea,
  groupBy,
  type Size,
  viewOf,
  walkLayers,
} from '@levelport/core';
import { type PlacedArea, placedView, scenesOf } from '../../../render/flat/scenes.js';
import { TileIndex } from '../../../render/flat/tiles.js';
import { areaKey, metadataOf } from '../entities.js';
import type { LevelFolder } from '../level-folder.js';
import type { SceneNode } from '../text/documents.js';
import { color, vector } from '../text/values.js';
import type { World } from '../world.js';
import { Layers } from './layers.js';
import { playerScene, walkerOf } from './player.js';
import { packedPoints } from './polygons.js';
import { positionOf, rect2, Sprites } from './sprites.js';
import { findStart } from './start.js';
import { TileSet } from './tile-set.js';
import type { Workshop } from './workshop.js';

const WINDOW = { width: 1280, height: 800 };

/** In pixels, between groups of areas. */
const GAP = 256;

/** Groups lie one below another, so that no two areas overlap. */
function layOut(areas: FlatArea[]): PlacedArea[] {
  let bottom: number | undefined;
  return scenesOf(areas).flatMap(({ areas: placed, bounds }) => {
    const drop = bottom === undefined ? 0 : Math.ceil(bottom + GAP - bounds.y);
    bottom = bounds.y + bounds.height + drop;
    return placed.map((place) => ({ ...place, y: place.y + drop }));
  });
}

function tileSetsOf(areas: FlatArea[], { tiles, folder }: Workshop): Map<FlatArea, TileSet> {
  const sets = new Map<FlatArea, TileSet>();
  const alike = groupBy(areas, ({ grid }) =>
    JSON.stringify({ ...grid, columns: 0, rows: 0, origin: undefined, renderOrder: undefined }),
  );
  for (const some of alike.values()) {
    const layers = some.flatMap((area) => [...walkLayers(area.layers)]);
    const used = layers.flatMap((layer) => (layer.kind === 'tiles' ? layer.palette : []));
    if (used.length === 0) continue;
    const set = new TileSet(some[0]!.grid, used, tiles, folder);
    for (const area of some) sets.set(area, set);
  }
  return sets;
}

function areaNode(
  { area, x, y }: PlacedArea,
  tileSet: TileSet | undefined,
  shop: Workshop,
): SceneNode {
  const { backgroundColor } = area;
  const view = viewOf(area);
  const backdrop = backgroundColor && {
    name: 'Backdrop',
    type: 'Polygon2D',
    fields: { color: color(backgroundColor), polygon: packedPoints(cornersOf(view)) },
  };
  return {
    name: area.name || area.id,
    type: 'Node2D',
    key: areaKey(area.id),
    groups: ['areas'],
    fields: {
      // Nearest, whatever project it is dropped into.
      texture_filter: 1,
      position: positionOf([x, y]),
      script: shop.folder.script('flat/area'),
      bounds: rect2(view),
      ...metadataOf(area),
    },
    children: [...(backdrop ? [backdrop] : []), ...new Layers(area, [x, y], tileSet, shop).nodes()],
  };
}

function settingsFor(viewport: Size): World['settings'] {
  const isScreen = viewport !== WINDOW;
  const zoom = Math.floor(Math.min(WINDOW.width / viewport.width, WINDOW.height / viewport.height));
  return {
    display: {
      'window/size/viewport_width': viewport.width,
      'window/size/viewport_height': viewport.height,
      'window/size/window_width_override': viewport.width * zoom,
      'window/size/window_height_override': viewport.height * zoom,
      'window/stretch/mode': 'canvas_items',
      'window/stretch/aspect': isScreen ? 'keep' : 'expand',
    },
    rendering: {
      'renderer/rendering_method': 'gl_compatibility',
      'textures/canvas_textures/default_texture_filter': 0,
      'environment/defaults/default_clear_color': color('#000000'),
    },
  };
}

/** A screen fills the window. Across anything larger, the view scrolls. */
function viewportFor(area: FlatArea | undefined): Size {
  if (!area?.placement) return WINDOW;
  const [width, height] = [Math.ceil(viewOf(area).width), Math.ceil(viewOf(area).height)];
  const fits = width > 0 && width <= WINDOW.width && height > 0 && height <= WINDOW.height;
  return fits ? { width, height } : WINDOW;
}

function freeCamera(
  place: PlacedArea | undefined,
  folder: LevelFolder,
): Pick<World, 'player' | 'start'> {
  const view = place ? placedView(place) : { x: 0, y: 0, ...WINDOW };
  const fit = Math.min(WINDOW.width / (view.width || 1), WINDOW.height / (view.height || 1));
  const zoom = fit >= 1 ? Math.min(Math.floor(fit), 4) : Math.max(fit, 0.25);
  return {
    player: {
      name: 'Camera',
      type: 'Camera2D',
      fields: { script: folder.script('flat/free_camera') },
    },
    start: { position: vector(centreOf(view)), zoom: vector([zoom, zoom]) },
  };
}

export function buildFlat(
  folder: LevelFolder,
  areas: FlatArea[],
  siblings: Workshop['siblings'] = {},
): World {
  const placed = layOut(areas);
  const tiles = new TileIndex(folder.data.level.tilesets);
  const start = findStart(placed, tiles);
  const shop = { folder, tiles, sprites: new Sprites(tiles, folder), siblings };
  const tileSets = tileSetsOf(areas, shop);
  const world = {
    type: 'Node2D' as const,
    areas: placed.map((place) => areaNode(place, tileSets.get(place.area), shop)),
    settings: settingsFor(viewportFor(start?.area)),
  };
  if (!start) return { ...world, ...freeCamera(placed[0], folder) };
  const [x, y] = start.position;
  return {
    ...world,
    player: playerScene(start.area.player ?? walkerOf(start.area), shop),
    start: { position: vector([start.x + x, start.y + y]) },
  };
}
