import {
  type Color,
  checkLimit,
  type Place,
  packCells,
  type TileLayer,
  type Tileset,
} from '@levelport/core';
import type { LoadContext } from '../../../importer.js';
import { FULL_MASK } from '../coordinates.js';
import { flagNames, MATERIALS } from '../records/flags.js';
import { FOG_HINTS } from '../records/map-files.js';
import { collisionOf, type DiamondSheet, diamondTileset, maskSheet } from './diamonds.js';
import { NO_TILE, type Terrain } from './terrain.js';

const MATERIAL_COLORS: Readonly<Record<string, Color>> = {
  dirt: '#d9c9a8',
  grass: '#9dc183',
  water: '#8ec5e3',
  deep_water: '#4f8fc4',
  ice: '#dff3f7',
  fire: '#f08a4b',
  wood: '#c49a6c',
  stone: '#b9bcc2',
  metal: '#8d9bb0',
  marsh: '#7f9468',
};
const OTHER_MATERIAL_COLOR = '#cbb8cf';
export const REACHABLE_COLOR = '#30ff70';
const FOG_COLORS = { extend: '#a040ff', end: '#ff60d0', base: '#6060ff', archway: '#40e0e0' };

/** Far more distinct tiles than a real map's water needs, and a sheet of only 37 MB. */
const MOST_WATER_TILES = 8192;

type Look = Pick<TileLayer, 'purpose' | 'hidden' | 'opacity'>;
const STAND_IN: Look = { purpose: 'stand-in' };
const OVERLAY: Look = { purpose: 'overlay', opacity: 0.4 };
/** Facts that would only clutter a picture, unless they are asked for by name. */
const DATA: Look = { ...OVERLAY, hidden: true };

interface LayerPlan extends DiamondSheet {
  values: Int16Array | Uint16Array | Uint32Array;
  /** The tile to list if none is used. */
  spare?: number;
  /** The id of the tile that a value stands for. */
  tileOf(value: number): number | undefined;
}

export interface TileLayerSource {
  terrain: Terrain;
  /** There is a start or a jump point to walk from. */
  hasLanding: boolean;
  /** Without art, materials and blocking stand in for it as a plan. */
  hasArt: boolean;
  place: Place;
}

/** The tiles as layers, bottom first. */
export function buildTileLayers(
  { terrain, hasLanding, hasArt, place }: TileLayerSource,
  { blobs, report }: LoadContext,
): { layers: TileLayer[]; tilesets: Tileset[] } {
  const layers: TileLayer[] = [];
  const tilesets: Tileset[] = [];
  const add = (plan: LayerPlan, look: Look) => {
    const { id, name, values, tileOf } = plan;
    const packed = packCells(values, (value) => {
      const tile = tileOf(value);
      return tile === undefined ? undefined : { tileset: id, tile };
    });
    const used = packed.palette.map(({ tile }) => tile).sort((a, b) => a - b);
    // So that there is something to paint with on a map that has no such obstacle yet.
    if (used.length === 0 && plan.spare !== undefined) used.push(plan.spare);
    if (used.length > 0) tilesets.push(diamondTileset(plan, used, blobs));
    layers.push({ kind: 'tiles', id, name, ...look, ...packed, properties: {} });
  };
  const addUnlessBlank = (plan: LayerPlan, look: Look) => {
    if (largestOf(plan.values) > 0) add(plan, look);
  };

  const obstacle = hasArt ? OVERLAY : STAND_IN;
  add(materialPlan(terrain), hasArt ? DATA : STAND_IN);
  // The review fills it in, as it does after an edit.
  const nowhere = new Uint16Array(terrain.frame.cellCount);
  const reachable = maskPlan('reachable', 'Reachable', nowhere, REACHABLE_COLOR);
  if (hasLanding) add(reachable, { ...OVERLAY, opacity: 0.12 });
  report.salvage('The water depths are left out.', () =>
    addUnlessBlank(waterPlan(terrain, place), obstacle),
  );
  add(
    obstaclePlan('fly-over', 'Fly-over', terrain.flyOver, hasArt ? '#ffe000' : '#e0a030'),
    obstacle,
  );
  add(
    obstaclePlan('blocked', 'Blocked', terrain.blocked, hasArt ? '#ff2020' : '#3b4252'),
    obstacle,
  );
  addUnlessBlank(flagsPlan(terrain), DATA);
  for (const [index, hint] of FOG_HINTS.entries()) {
    const masks = terrain.fogHints[index]!;
    addUnlessBlank(maskPlan(`fog-${hint}`, `Fog hint: ${hint}`, masks, FOG_COLORS[hint]), DATA);
  }
  return { layers, tilesets };
}

function largestOf(values: LayerPlan['values']): number {
  let largest = 0;
  for (let index = 0; index < values.length; index++)
    if (values[index]! > largest) largest = values[index]!;
  return largest;
}

const tileOfIndexed = (value: number) => (value > 0 ? value - 1 : undefined);

function maskPlan(id: string, name: string, masks: Uint16Array, color: Color): LayerPlan {
  return { ...maskSheet(id, name, color), values: masks, tileOf: (mask) => mask || undefined };
}

function obstaclePlan(...plan: Parameters<typeof maskPlan>): LayerPlan {
  const describe = (mask: number) => ({ properties: { mask }, collision: collisionOf(mask) });
  return { ...maskPlan(...plan), describe, spare: FULL_MASK };
}

function materialPlan({ materials }: Terrain): LayerPlan {
  const nameOf = (material: number) => MATERIALS[material] ?? `material_${material}`;
  return {
    id: 'material',
    name: 'Material',
    values: materials,
    tileOf: (material) => (material === NO_TILE ? undefined : material),
    count: Math.max(MATERIALS.length, largestOf(materials) + 1),
    diamond: (id) => ({
      mask: FULL_MASK,
      color: MATERIAL_COLORS[nameOf(id)] ?? OTHER_MATERIAL_COLOR,
    }),
    describe: (material) => ({ class: nameOf(material), properties: { material } }),
  };
}

function waterPlan({ water: { cells, values } }: Terrain, place: Place): LayerPlan {
  checkLimit(
    'gridCells',
    values.length,
    { ...place, structure: 'kinds of water tile' },
    MOST_WATER_TILES,
  );
  const maskOf = (id: number) =>
    values[id]!.reduce((mask, depth, bit) => (depth > 0 ? mask | (1 << bit) : mask), 0);
  return {
    id: 'water',
    name: 'Water',
    values: cells,
    tileOf: tileOfIndexed,
    count: values.length,
    diamond: (id) => ({ mask: maskOf(id), color: '#3c9cf0' }),
    describe: (id) => ({ properties: { mask: maskOf(id), depthsInches: [...values[id]!] } }),
  };
}

function flagsPlan({ flags: { cells, values } }: Terrain): LayerPlan {
  const namesOf = (id: number) => flagNames('tile', values[id]!);
  return {
    id: 'tile-flags',
    name: 'Cover and tile flags',
    values: cells,
    tileOf: tileOfIndexed,
    count: values.length,
    diamond: (id) => ({
      mask: FULL_MASK,
      color: namesOf(id).includes('cover') ? '#ff8000' : '#ffffff',
    }),
    describe: (id) => ({ properties: { flags: namesOf(id) } }),
  };
}
