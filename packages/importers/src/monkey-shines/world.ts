import type {
  Color,
  MonkeyShinesAreaProperties,
  MonkeyShinesHazardProperties,
  MonkeyShinesLevelProperties,
  MonkeyShinesSpriteClass,
  MonkeyShinesSpriteProperties,
  Picture,
  Properties,
  Vec2,
} from '@levelport/core';
import type {
  InterfacePicture,
  SheetEntry,
  SheetName,
  TileSheetName,
} from '@levelport/core/formats/monkey-shines';

/**
 * A world as both the original and the port know it. Screens have the original's ids, and
 * coordinates count from the top left of the play field.
 */
export interface World {
  /** For messages. */
  file: string;
  properties: MonkeyShinesLevelProperties;
  screens: Screen[];
  /** Screens too damaged to read. They still hold their neighbours together. */
  lostScreens: number[];
  hazards: MonkeyShinesHazardProperties[];
  /** What a cell's number stands for; `undefined` for one with no known meaning. */
  tileOf(cell: number): SheetEntry<TileSheetName> | undefined;
}

export interface Screen {
  id: number;
  properties: MonkeyShinesAreaProperties;
  background: { kind: 'pattern' | 'picture'; index: number } | { kind: 'color'; color: Color };
  start?: Vec2;
  /** Row by row, and 0 where empty. */
  cells: ArrayLike<number> & Iterable<number>;
  sprites: Sprite[];
  goodies: Goodie[];
}

export interface Sprite extends Pick<MonkeyShinesSpriteProperties, 'set' | 'facing' | 'animation'> {
  class: MonkeyShinesSpriteClass;
  position: Vec2;
  /** The limits of the top left corner. */
  min: Vec2;
  max: Vec2;
  speed: Vec2;
  slow: boolean;
  original?: Properties;
}

export interface Goodie {
  kind: number;
  position: Vec2;
  serial?: number;
  unlisted?: boolean;
}

/** Where the frames of one tile or sprite set are. */
export interface Frames {
  picture: Picture;
  corners: Vec2[];
  /** In the original's pictures, each frame has its mask right below it. */
  masked?: boolean;
}

/** Whatever pictures there are, from the world itself or from a pack. */
export interface Art {
  sheets: Partial<Record<SheetName, (Frames | undefined)[]>>;
  /** How many sets each sprite picture holds. Empty where that is not known. */
  setsPerPicture: number[];
  /** A damaged picture leaves a gap, so that the others keep their index. */
  patterns: (Picture | undefined)[];
  backgrounds: (Picture | undefined)[];
  interface: Partial<Record<InterfacePicture, Picture>>;
}

export const noArt = (): Art => ({
  sheets: {},
  setsPerPicture: [],
  patterns: [],
  backgrounds: [],
  interface: {},
});

/** Sets count the rows of all sprite pictures in turn. This gives each one's picture and row. */
export function placesOfSets(setsPerPicture: readonly number[]): { sheet: number; row: number }[] {
  return setsPerPicture.flatMap((count, sheet) =>
    Array.from({ length: count }, (_, row) => ({ sheet, row })),
  );
}

/** Far above the 47 sets that the original has room for. */
export const MOST_SETS = 512;

/** A picture that many frames are cut from is decoded once. */
export function decodedOnce(picture: Picture): Picture {
  let pixels: ReturnType<Picture['decode']> | undefined;
  return { ...picture, decode: () => (pixels ??= picture.decode()) };
}
