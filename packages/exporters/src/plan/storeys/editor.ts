import {
  decodeImage,
  encodePng,
  expand,
  type FlatArea,
  type Grid,
  type GroupLayer,
  type Layer,
  lazyPicture,
  type Picture,
  tidyFloat,
} from '@levelport/core';
import { Canvas } from '@levelport/core/draw';
import { SHEET_COLORS } from '../../render/colors.js';
import type { Window } from '../../render/raster/view.js';
import { withClassProperties } from '../class-property.js';
import { windowToGame } from '../flatten.js';
import type { Plan } from '../planner.js';
import type { Building } from './building.js';
import { drawStoreys } from './draw/index.js';
import { planEntities } from './entities.js';
import { Fixtures } from './fixtures.js';
import { mainStorey } from './split.js';
import { planTileset, storeyTiles } from './tiles.js';

/** Tiles are the largest of these sizes that keeps the pictures within the pixel count. */
const TILE_SIDES = [16, 8, 4];
const MOST_PIXELS = 1600 * 1600;
const MARGIN_CELLS = 4;

/** One map with a group for each storey: its picture, its tiles and its entities. */
export function planForEditor(building: Building): Plan {
  const { area, blobs, lattice, storeys } = building;
  const bounds = expand(building.bounds, MARGIN_CELLS * lattice.side);
  const columns = Math.ceil(bounds.width / lattice.side);
  const rows = Math.ceil(bounds.height / lattice.side);
  const side = TILE_SIDES.find((size) => columns * rows * size * size <= MOST_PIXELS) ?? 2;
  const grid: Grid = {
    orientation: 'orthogonal',
    cellWidth: side,
    cellHeight: side,
    columns,
    rows,
  };
  const window = {
    left: bounds.x,
    top: bounds.y + bounds.height,
    pixelsPerUnit: side / lattice.side,
    width: columns * side,
    height: rows * side,
  };
  const tileset = planTileset(side, blobs);

  const entities = planEntities(building, storeys, window).map(({ entity, storey }) => {
    const name = entity.role === 'region' ? 'regions' : 'entities';
    return storey === undefined ? entity : { ...entity, layer: `storey-${storey + 1}-${name}` };
  });

  const pictures = storeyPictures(building, window);
  const layers: Layer[] = [];
  for (const [index, storey] of storeys.entries()) {
    const id = `storey-${index + 1}`;
    const pieces = [
      { image: blobs.addImage(`images/${area.id}-${id}`, pictures[index]!), x: 0, y: 0 },
    ];
    const named = (name: string) => ({
      id: `${id}-${name}`,
      name: `${name} ${index + 1}`,
      properties: {},
    });
    const group: GroupLayer = {
      kind: 'group',
      id,
      name: `Storey ${index + 1}`,
      class: 'storey',
      ...(storey !== mainStorey(storeys) && { hidden: true }),
      properties: { floorHeight: tidyFloat(storey.floorHeight) },
      layers: [
        { kind: 'images', ...named('picture'), pieces },
        {
          kind: 'tiles',
          ...named('tiles'),
          ...storeyTiles(building.reached, storey, window, grid, tileset.id),
        },
        { kind: 'entities', ...named('entities') },
      ],
    };
    // Regions cover whole rooms, and would be in the way of everything in them.
    if (entities.some(({ layer }) => layer === `${id}-regions`)) {
      group.layers.push({ kind: 'entities', ...named('regions'), hidden: true });
    }
    layers.push(group);
  }

  const { id, name } = area;
  const flat: FlatArea = {
    kind: 'flat',
    id,
    name,
    ...(area.class !== undefined && { class: area.class }),
    ...withClassProperties(area, { player: ['LevelportPlayer3d', area.player] }),
    toGame: windowToGame(window, area.toGame),
    backgroundColor: SHEET_COLORS.background,
    grid,
    layers,
    entities,
  };
  return { areas: [flat], tilesets: [tileset] };
}

/** All are drawn when one is first asked for. They are kept as PNG files, which are far smaller. */
function storeyPictures(building: Building, window: Window): Picture[] {
  const { storeys } = building;
  const drawAll = async () => {
    const fixtures = new Fixtures(building, storeys, window);
    const packed: Uint8Array[] = [];
    for await (const picture of drawStoreys(building, storeys, window, SHEET_COLORS.background)) {
      fixtures.draw(new Canvas(picture), packed.length);
      packed.push(await encodePng(picture));
    }
    return packed;
  };
  let drawn: Promise<Uint8Array[]> | undefined;
  const files = () => (drawn ??= drawAll());
  return storeys.map((_, index) => {
    const read = async () => (await files())[index]!;
    const decode = async () => decodeImage({ data: await read(), origin: {} }, 'png');
    return { ...lazyPicture(window, decode), file: { extension: '.png', read } };
  });
}
