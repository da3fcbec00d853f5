import { Blobs, type Reporter, sumOf, type TreeFile } from '@levelport/core';
import type { TiledLayer } from '@levelport/core/formats/tiled';
import type { Inspection } from '../../importer.js';
import { measureSheet } from './level/tileset.js';
import { walkTiledLayers } from './read/layers.js';
import { Library } from './read/library.js';
import { readMap } from './read/map.js';
import { readWorld } from './read/world.js';

/** How many tiles, objects, images or layers it has. */
function countContents(layer: TiledLayer): number {
  if (layer.type === 'tilelayer')
    return sumOf(layer.chunks, ({ data }) => data.filter(Boolean).length);
  if (layer.type === 'imagelayer') return layer.image ? 1 : 0;
  return (layer.type === 'group' ? layer.layers : layer.objects).length;
}

export async function inspectMap(
  file: TreeFile,
  format: string,
  report: Reporter,
): Promise<Inspection> {
  const library = new Library(file.parent, {
    report,
    blobs: new Blobs(report),
    assets: [],
    artOnly: true,
  });
  const { grid, tilesets, layers } = await readMap(file, library);
  library.images.reportMissing();
  const tilesetRows = tilesets.map(({ firstgid, tileset }) => {
    const sheet = measureSheet(tileset, library.blobs);
    const tiles = sheet ? sheet.columns * sheet.rows : tileset.tiles.length;
    return { firstgid, name: tileset.name, kind: sheet ? 'sheet' : 'collection', tiles };
  });
  const layerRows = [...walkTiledLayers(layers)].map((layer) => {
    const { id, name, type, visible } = layer;
    return { id, name, type, visible, holds: countContents(layer) };
  });
  return {
    format,
    facts: { ...grid },
    tables: [
      { title: 'Tilesets', rows: tilesetRows },
      { title: 'Layers', rows: layerRows },
    ],
  };
}

export async function inspectWorld(world: TreeFile): Promise<Inspection> {
  const members = await readWorld(world);
  const rows = members.map(({ path, x, y, file }) => ({ path, x, y, found: file !== undefined }));
  return { format: 'world', facts: {}, tables: [{ title: 'Maps', rows }] };
}
