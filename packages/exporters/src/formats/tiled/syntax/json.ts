import { unionOf } from '@levelport/core';
import {
  isRecord,
  propertiesToJson,
  type TiledCells,
  type TiledChunk,
  type TiledLayer,
  type TiledMap,
  type TiledPart,
  type TiledTile,
} from '@levelport/core/formats/tiled';
import { encodingOf } from './base64.js';
import { rowsOf, type Syntax, statedFields, VERSIONS } from './syntax.js';

function fieldsOf<Part extends TiledPart>(part: Part) {
  const properties = propertiesToJson(part.properties);
  return { ...statedFields(part), properties: properties.length > 0 ? properties : undefined };
}

/** An object whose lists, given as text, have a line for each item. */
function withLists(fields: object, lists: Record<string, string[]>): string {
  const others = Object.entries(fields).filter(([name]) => !Object.hasOwn(lists, name));
  const written = Object.entries(lists).map(
    ([name, items]) => `"${name}":[${items.length > 0 ? `\n${items.join(',\n')}\n` : ''}]`,
  );
  return `${JSON.stringify(Object.fromEntries(others)).slice(0, -1)},\n${written.join(',\n')}}`;
}

function tileLayerText(layer: TiledLayer & TiledCells, isInfinite: boolean): string {
  const { chunks } = layer;
  const { encoding, compression = '' } = encodingOf(layer);
  const withData = (fields: object, chunk: TiledChunk) =>
    chunk.base64 !== undefined
      ? JSON.stringify({ ...fields, base64: undefined, data: chunk.base64 })
      : withLists(fields, { data: rowsOf(chunk) });
  const fields = {
    ...{ x: 0, y: 0, ...fieldsOf(layer), chunks: undefined },
    // Tiled leaves `csv` unsaid, but Excalibur's schema needs it.
    ...{ encoding, compression: encoding === 'base64' ? compression : undefined },
  };
  if (!isInfinite) return withData(fields, chunks[0]!);
  const { x = 0, y = 0, width = 0, height = 0 } = chunks.length > 0 ? unionOf(chunks) : {};
  const lines = chunks.map((chunk) => withData(chunk, chunk));
  return withLists({ ...fields, startx: x, starty: y, width, height }, { chunks: lines });
}

function layerText(layer: TiledLayer, isInfinite: boolean): string {
  const fields = { x: 0, y: 0, ...fieldsOf(layer) };
  switch (layer.type) {
    case 'tilelayer':
      return tileLayerText(layer, isInfinite);
    case 'objectgroup':
      return withLists(fields, {
        objects: layer.objects.map((each) => JSON.stringify(fieldsOf(each))),
      });
    case 'group':
      return withLists(fields, { layers: layer.layers.map((each) => layerText(each, isInfinite)) });
    case 'imagelayer':
      return JSON.stringify({ ...fields, image: statedFields(layer).image ?? '' });
  }
}

const OBJECT_GROUP = {
  ...{ type: 'objectgroup', name: '', draworder: 'index' },
  ...{ opacity: 1, visible: true, x: 0, y: 0 },
};

function tileText(tile: TiledTile): string {
  const stated = tile.tiled?.fields?.objectgroup;
  const objects = tile.objectgroup?.objects.map(fieldsOf) ?? [];
  const objectgroup = { ...OBJECT_GROUP, ...(isRecord(stated) && stated), objects };
  return JSON.stringify({
    ...fieldsOf(tile),
    ...((stated ?? tile.objectgroup) && { objectgroup }),
  });
}

function tilesetText({ firstgid, source, tileset }: TiledMap['tilesets'][number]): string {
  if (tileset.tiled?.source) return JSON.stringify({ firstgid, source });
  return withLists({ firstgid, ...fieldsOf(tileset) }, { tiles: tileset.tiles.map(tileText) });
}

export const JSON_SYNTAX: Syntax = {
  mapExtension: '.tmj',
  map(map) {
    const lists = {
      tilesets: map.tilesets.map(tilesetText),
      layers: map.layers.map((layer) => layerText(layer, map.infinite)),
    };
    return `${withLists({ type: 'map', ...VERSIONS, ...fieldsOf(map) }, lists)}\n`;
  },
};
