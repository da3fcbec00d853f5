import type { Collision, Tile } from '../../level/types.js';
import { TILE_SIZE } from './screens.js';

type Ground = Pick<Tile, 'class' | 'properties' | 'collision'>;

export const wholeCell = (kind: string): Collision[] => [
  {
    position: [0, 0],
    shape: { kind: 'rectangle', width: TILE_SIZE, height: TILE_SIZE },
    class: kind,
  },
];

/** Floors that are landed on, but can be jumped and walked through. */
const oneWay = (name: string): Ground => ({
  class: name,
  properties: { collides: true, oneWay: true },
  collision: wholeCell('one-way'),
});

/** The tiles that act by their sheet and their place on it alone, in the game as in its port. */
export const GROUND = {
  solids: (): Ground => ({
    class: 'solid',
    properties: { collides: true, oneWay: false },
    collision: wholeCell('solid'),
  }),
  thrus: () => oneWay('thru'),
  scenery: (): Ground => ({ class: 'scenery', properties: {} }),
  conveyors: (index: number) => oneWay(index & 1 ? 'conveyor_left' : 'conveyor_right'),
  // Its frames are the stages of crumbling under Bonzo's feet, not a loop.
  collapsing: () => oneWay('collapsing'),
};
