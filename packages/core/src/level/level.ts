import type { Annotated } from './annotated.js';
import type { Link } from './entity.js';
import type { FlatArea, FlatEntity } from './flat.js';
import type { Material } from './material.js';
import type { Json, Properties } from './properties.js';
import type { Model, SpatialArea, SpatialEntity } from './spatial.js';
import type { Tileset } from './tileset.js';
import type { BlobKey, Count } from './units.js';

/** One level of any game, as plain JSON. Readers keep the fields they do not know. */
export interface Level extends Annotated {
  schemaVersion: 1;
  id: string;
  title: string;
  author?: string;
  source: LevelSource;
  areas: Area[];
  images: { [key: BlobKey]: Image };
  tilesets: Tileset[];
  materials: Material[];
  scripts: Script[];
  attachments: Attachment[];
  models?: Model[];
  texts?: LevelText[];
  /** The author's picture of the level. */
  cover?: BlobKey;
}

export type Area = FlatArea | SpatialArea;
export type Entity = FlatEntity | SpatialEntity;

export interface LevelSource {
  game: string;
  format: string;
  /** The level's file or folder within its source. */
  path: string;
  /** Of the level's own bytes, whatever wraps them. By it `patch` knows its original. */
  digest?: string;
}

/** A PNG or JPEG, as its key's extension says. */
export interface Image {
  width: Count;
  height: Count;
  properties?: Properties;
}

export interface Script {
  /** Unique in the level. */
  id: string;
  name: string;
  language: string;
  text: string;
  syntaxTree?: Json;
  links: Link[];
  /** What its text names, by the words that name it. Unlike a link, one may lead nowhere. */
  mentions?: { [words: string]: Pick<Link, 'area' | 'entity' | 'script'> };
  properties: Properties;
}

/** Words for the player to read. */
export interface LevelText {
  /** Unique in the level. */
  id: string;
  kind: 'objective' | 'book' | 'message';
  text: string;
}

/** Bytes that a port may need and levelport does not interpret, such as music. */
export interface Attachment {
  name: string;
  file: BlobKey;
  properties: Properties;
}
