import type { Reporter } from '@levelport/core';
import {
  isRecord,
  type TiledCells,
  type TiledChunk,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledPoint,
  type TiledTile,
  type TiledTileset,
} from '@levelport/core/formats/tiled';
import { encodingOf } from './base64.js';
import { rowsOf, type Syntax, statedFields, VERSIONS } from './syntax.js';
import { propertiesElement, takeImage, toElement } from './tmx-fields.js';
import { type Element, element, formatXml, isXmlName } from './xml.js';

const unless = <Value>(value: Value, usual: Value) => (value === usual ? undefined : value);

function pointsElement(tag: string, points?: TiledPoint[]) {
  return points && element(tag, { points: points.map(({ x, y }) => `${x},${y}`).join(' ') });
}

function objectElement(object: TiledObject): Element {
  const { id, gid, x, y, text, opacity, tiled } = object;
  const own = {
    id,
    name: unless(object.name, ''),
    type: unless(object.type, ''),
    gid,
    x,
    y,
    width: unless(object.width, 0),
    height: unless(object.height, 0),
    rotation: unless(object.rotation, 0),
    visible: unless(object.visible, true),
    opacity,
    tiled,
  };
  const style = Object.entries(text ?? {}).filter(([name]) => name !== 'text' && isXmlName(name));
  return toElement('object', statedFields(own), [
    propertiesElement(object.properties),
    ...(['point', 'ellipse', 'capsule'] as const).map((mark) => object[mark] && element(mark)),
    pointsElement('polygon', object.polygon),
    pointsElement('polyline', object.polyline),
    text && element('text', Object.fromEntries(style), text.text),
  ]);
}

function dataElement(layer: TiledLayer & TiledCells, isInfinite: boolean): Element {
  const textOf = (chunk: TiledChunk) => `\n${chunk.base64 ?? rowsOf(chunk).join(',\n')}\n`;
  const chunkElement = (chunk: TiledChunk) =>
    element('chunk', { ...chunk, data: undefined, base64: undefined }, textOf(chunk));
  return element(
    'data',
    encodingOf(layer),
    isInfinite ? layer.chunks.map(chunkElement) : textOf(layer.chunks[0]!),
  );
}

function layerElement(layer: TiledLayer, isInfinite: boolean): Element {
  const { id, name, offsetx, offsety, parallaxx, parallaxy, tintcolor, mode, tiled } = layer;
  const look = {
    visible: unless(layer.visible, true),
    opacity: unless(layer.opacity, 1),
    ...{ tintcolor, mode, offsetx, offsety, parallaxx, parallaxy, tiled },
  };
  const fieldsWith = (own: object) =>
    statedFields({ ...{ id, name, class: layer.class }, ...own, ...look });
  const properties = propertiesElement(layer.properties);
  switch (layer.type) {
    case 'tilelayer': {
      const { encoding, compression, ...fields } = fieldsWith({
        width: layer.width,
        height: layer.height,
      });
      return toElement('layer', fields, [properties, dataElement(layer, isInfinite)]);
    }
    case 'objectgroup': {
      const own = { color: layer.color, draworder: unless(layer.draworder, 'topdown') };
      return toElement('objectgroup', fieldsWith(own), [
        properties,
        ...layer.objects.map(objectElement),
      ]);
    }
    case 'imagelayer': {
      const { repeatx, repeaty, image, imagewidth, imageheight } = layer;
      const [child, fields] = takeImage(
        fieldsWith({ repeatx, repeaty, image, imagewidth, imageheight }),
      );
      return toElement('imagelayer', fields, [properties, child]);
    }
    case 'group':
      return toElement('group', fieldsWith({}), [
        properties,
        ...layer.layers.map((each) => layerElement(each, isInfinite)),
      ]);
  }
}

function mapElement({ properties, tilesets, layers, ...own }: TiledMap): Element {
  return toElement('map', { ...VERSIONS, ...statedFields(own) }, [
    propertiesElement(properties),
    ...tilesets.map(({ firstgid, source }) => element('tileset', { firstgid, source })),
    ...layers.map((layer) => layerElement(layer, own.infinite)),
  ]);
}

function tileElement({ properties, objectgroup, animation, ...own }: TiledTile): Element {
  const [image, { objectgroup: stated, ...fields }] = takeImage(statedFields(own));
  const frames = animation?.map((frame) => element('frame', frame));
  const group = { draworder: 'index', ...(isRecord(stated) && stated) };
  return toElement('tile', fields, [
    propertiesElement(properties),
    image,
    Boolean(objectgroup ?? stated) &&
      toElement('objectgroup', group, objectgroup?.objects.map(objectElement)),
    frames && element('animation', {}, frames),
  ]);
}

function tilesetElement({ tileoffset, properties, tiles, ...own }: TiledTileset): Element {
  const [image, fields] = takeImage(statedFields(own));
  return toElement('tileset', { ...VERSIONS, ...fields }, [
    tileoffset && element('tileoffset', { ...tileoffset }),
    propertiesElement(properties),
    image,
    ...tiles.map(tileElement),
  ]);
}

export function xmlSyntax(report: Reporter): Syntax {
  let hasWarned = false;
  const onReplaced = (text: string) => {
    if (hasWarned) return;
    hasWarned = true;
    const example = JSON.stringify(text.slice(0, 60));
    const message = `XML cannot hold control characters. They are replaced, as in ${example}.`;
    report.warn('not-exported', message, {}, 'The formats tmj and json keep them.');
  };
  return {
    mapExtension: '.tmx',
    map: (map) => formatXml(mapElement(map), onReplaced),
    tileset: (tileset) => formatXml(tilesetElement(tileset), onReplaced),
  };
}
