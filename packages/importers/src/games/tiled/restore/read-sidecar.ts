import { LevelportError } from '@levelport/core';
import { readLevelDocument } from '@levelport/core/document';
import {
  SIDECAR_FORMAT,
  type Sidecar,
  type SidecarMap,
  type SidecarPicture,
} from '@levelport/core/formats/tiled';
import { assertLevelShape } from '@levelport/core/validate';
import type { Fields } from '../read/fields.js';

const required = (fields: Fields, name: string) =>
  fields.child(name) ?? fields.fail(`"${name}"`, undefined);

/** What a listing needs. */
export function readSidecarOutline(fields: Fields) {
  fields.oneOf('format', [SIDECAR_FORMAT]);
  const version = fields.count('version');
  if (version !== 1) {
    const message = `This export has version ${version}, and this levelport reads version 1.`;
    throw new LevelportError('unsupported-format', message, fields.place, 'Update levelport.');
  }
  const level = required(fields, 'level');
  const filesOf = (name: string) => fields.children(name).map((part) => part.text('file'));
  const maps = filesOf('maps');
  return {
    fields,
    id: level.text('id'),
    title: level.text('title'),
    author: level.has('author') ? level.text('author') : undefined,
    game: required(level, 'source').text('game'),
    /** Each of these stands for the whole level. */
    wholeFiles: [...filesOf('worlds'), ...(maps.length === 1 ? maps : [])],
  };
}

function counts(fields: Fields, name: string): number[] | undefined {
  const isCount = (value: unknown): value is number =>
    Number.isSafeInteger(value) && Number(value) >= 0;
  const values = fields.array(name);
  if (!values.every(isCount)) return fields.fail(`whole numbers in "${name}"`, values);
  return fields.has(name) ? values : undefined;
}

function readMapRecord(fields: Fields): SidecarMap {
  const crop = fields.child('crop');
  return {
    file: fields.text('file'),
    area: fields.text('area'),
    crop: crop && {
      column: crop.count('column'),
      row: crop.count('row'),
      columns: crop.count('columns'),
      rows: crop.count('rows'),
    },
    facts: fields.child('facts')?.raw as SidecarMap['facts'],
    leftOut: fields.children('leftOut').map((each) => ({
      tileset: each.text('tileset'),
      name: each.text('name'),
      runs: each.text('runs'),
    })),
    layers: fields.children('layers').map((layer) => ({
      id: layer.count('id'),
      layer: layer.has('layer') ? layer.text('layer') : undefined,
      added: layer.has('added') ? layer.text('added') : undefined,
      outside: counts(layer, 'outside'),
      entities: layer.array('entities').map(String),
      paint: layer.has('paint') ? layer.count('paint') : undefined,
      floorHeight: layer.has('floorHeight') ? layer.number('floorHeight') : undefined,
    })),
    objects: fields.array('objects').map((pair) => {
      const both = fields.wrap({ ...Object(pair) });
      return [both.text('0'), both.count('1')];
    }),
  };
}

function readPictureRecord(fields: Fields): SidecarPicture {
  const piece = fields.child('piece');
  return {
    file: fields.text('file'),
    digest: fields.text('digest'),
    piece: piece && {
      area: piece.text('area'),
      layer: piece.text('layer'),
      x: piece.number('x'),
      y: piece.number('y'),
    },
  };
}

export function readSidecar(fields: Fields): Sidecar {
  // Restoring changes the level in place, and a source can be loaded more than once.
  const level = readLevelDocument(
    structuredClone(fields.raw.level),
    (message) => new LevelportError('unsupported-format', message, fields.place),
  );
  assertLevelShape(level, fields.place);
  return {
    format: SIDECAR_FORMAT,
    version: 1,
    worlds: fields
      .children('worlds')
      .map((world) => ({ file: world.text('file'), group: world.text('group') })),
    maps: fields.children('maps', 'map').map(readMapRecord),
    tilesets: fields.children('tilesets', 'tileset').map((tileset) => ({
      name: tileset.text('name'),
      tileset: tileset.text('tileset'),
      numbers: counts(tileset, 'numbers'),
    })),
    pictures: fields.children('pictures', 'picture').map(readPictureRecord),
    project: fields.has('project') ? fields.text('project') : undefined,
    sparesHazards: fields.flag('sparesHazards'),
    level,
  };
}
