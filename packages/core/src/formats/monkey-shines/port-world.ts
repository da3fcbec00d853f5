import type { Vec2 } from '../../level/types.js';

/** The port's enumerations. A name's position in its list is the number that is stored. */
export const PORT_ENUMS = {
  death: ['normal', 'bee', 'burn', 'electric'],
  background: [undefined, 'pattern', 'picture', 'color'],
  tile: [undefined, 'solids', 'thrus', 'scenery', 'hazards', 'conveyors', 'collapsing', 'empty'],
  animation: [undefined, 'increasing', 'cycling'],
  spriteClass: [undefined, 'monster', 'drainer', 'exit_door', 'bonus_door', 'harmless'],
  forced: [undefined, 'none', 'row 0', 'row 1'],
  twoSets: [undefined, 'unset', 'single', 'horizontal', 'vertical'],
} as const;

export type PortEnum<Name extends keyof typeof PORT_ENUMS> = NonNullable<
  (typeof PORT_ENUMS)[Name][number]
>;

/** The start, in tiles, that the port's own translator gives a screen where none was placed. */
export const NO_PORT_START: Readonly<Vec2> = [0, -4];

/** The port's word for a world without an author. */
export const NO_PORT_AUTHOR = 'Unknown';

/** A `.world` file of the Java port, in the port's own terms. */
export interface PortWorld {
  name: string;
  author: string;
  bonusScreen: number;
  /** By index. */
  hazards: PortHazard[];
  screens: PortScreen[];
  goodies: PortGoodie[];
}

export interface PortHazard {
  explodes: boolean;
  death: PortEnum<'death'>;
  harmless: boolean;
}

export interface PortGoodie {
  kind: number;
  screen: number;
  cell: Vec2;
}

export interface PortScreen {
  id: number;
  /** The value is an index into the pack, or a colour as ARGB. */
  background: { kind: PortEnum<'background'>; value: number };
  /** In tiles. */
  start: Readonly<Vec2>;
  sprites: PortSprite[];
  /** Row by row. */
  tiles: PortTile[];
}

export interface PortTile {
  sheet: PortEnum<'tile'>;
  /** For a conveyor, its row in the sheet, which also says its direction. */
  index: number;
}

export const EMPTY_PORT_TILE: PortTile = { sheet: 'empty', index: 0 };

export interface PortSprite {
  sheet: number;
  start: Vec2;
  /** The limits of the top left corner. The size may be negative. */
  box: { corner: Vec2; size: Vec2 };
  /** Positive is left and up. */
  speed: Vec2;
  animation: PortEnum<'animation'>;
  slow: boolean;
  class: PortEnum<'spriteClass'>;
  forced: PortEnum<'forced'>;
  twoSets: PortEnum<'twoSets'>;
}
