import type { Place } from '../../diagnostics.js';
import type { Vec2 } from '../../level/types.js';
import { checkLimit } from '../../limits.js';

export const MONKEY_SHINES = 'monkey-shines';

export const TILE_SIZE = 20;
export const SPRITE_SIZE = 40;
export const SCREEN = { columns: 32, rows: 20, cells: 640, width: 640, height: 400 } as const;

/** The original's coordinates count from the top of this bar. */
export const STATUS_BAR_HEIGHT = 80;

export const START_SCREEN = 1000;
export const BONUS_SCREEN = 10000;

/** Screens have no links: the one to the right is +1, and the one below is +100. */
export const SCREEN_STEP: Readonly<Vec2> = [1, 100];

export function screenAt(origin: number, [right, down]: Vec2): number {
  return origin + right + 100 * down;
}

/** How many screens right of and below `origin` a screen lies. 999 is left of 1000. */
export function stepsTo(origin: number, screen: number): Vec2 {
  const down = Math.floor((screen - origin + 50) / 100);
  return [screen - origin - 100 * down, down];
}

/** The port counts upward. This turns the original's id into the port's, and back again. */
export function mirrorScreen(screen: number): number {
  const [right, down] = stepsTo(START_SCREEN, screen);
  return screenAt(START_SCREEN, [right, -down]);
}

/** Where a sprite's box sweeps along one axis, given the limits of its corner in either order. */
export function sweptSpan(min: number, max: number): [start: number, length: number] {
  return [Math.min(min, max), Math.abs(max - min) + SPRITE_SIZE];
}

/** A hundred times the largest world known. */
const MOST_SCREENS = 4096;

export function checkScreenCount(count: number, place: Place): void {
  checkLimit('gridCells', count * SCREEN.cells, place, MOST_SCREENS * SCREEN.cells);
}
