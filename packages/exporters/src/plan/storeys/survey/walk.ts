import { type Floor, type Floors, headroomOf } from './floors.js';
import { isOnRim } from './lattice.js';

const { abs, max, min } = Math;

/** How far a running jump carries, in heights of the player. */
const LEAP = 2.5;
const MOST_LEAP_CELLS = 32;

/** Spreads over the floors as a player would: by steps, jumps, drops and swimming. */
export class Walk {
  /** Each region's floors. A region is what one starting place adds to those before it. */
  readonly regions: Floor[][] = [];
  private found: Floor[] = [];
  /** From a cell to its neighbours: east, south, west and north. */
  private readonly strides: number[];
  private readonly headroom: number;
  private readonly leapCells: number;
  /** The most that a stair or a slope rises from one cell to the next. */
  private readonly stair: number;

  constructor(private readonly floors: Floors) {
    const { columns, side } = floors.soundings.lattice;
    this.strides = [1, columns, -1, -columns];
    this.headroom = headroomOf(floors.player);
    this.stair = max(floors.player.stepHeight, side);
    this.leapCells = min(MOST_LEAP_CELLS, Math.ceil((LEAP * floors.player.height) / side));
  }

  /** Drops onto a floor from a height. One who is `airborne` may also land within a leap of it. */
  from(floor: Floor, height: number, airborne = false): void {
    this.reach(floor, height);
    if (airborne) for (let way = 0; way < 4; way++) this.go(floor, way, height);
    // The loop also visits what it adds.
    for (const next of this.found) {
      for (let way = 0; way < 4; way++) this.go(next, way, next.level);
    }
    if (this.found.length === 0) return;
    this.regions.push(this.found);
    this.found = [];
  }

  private reach(floor: Floor, fromHeight: number): void {
    if (floor.reached || floor.kind === 'void') return;
    if (floor.hazardAbove < fromHeight) floor.kind = 'hazard';
    floor.reached = true;
    this.found.push(floor);
  }

  /** Goes one cell from `start`, and on through the air for as long as the ground is far below. */
  private go(start: Floor, way: number, height: number): void {
    const { lattice } = this.floors.soundings;
    const { jumpHeight, stepHeight } = this.floors.player;
    const stride = this.strides[way]!;
    const footing = start.kind !== 'steep' || height > start.level;
    const highest = height + (footing ? max(jumpHeight, stepHeight) : 0);
    let over: Floor | undefined = start;
    for (let flown = 0; over && flown < this.leapCells; flown++) {
      const { cell, ceiling }: Floor = over;
      over = undefined;
      if (isOnRim(lattice, cell)) return;
      const link = (way < 2 ? cell : cell + stride) * 2 + (way & 1);
      let open = false;
      for (const floor of this.floors.at(cell + stride)) {
        if (floor.ground > highest) break;
        const drops = floor.level < height - stepHeight;
        if (floor.kind === 'steep' && floor.ground > height + stepHeight) continue;
        // A hazard is followed to show how far it spreads, but nobody climbs out of it.
        if (start.kind === 'hazard' && floor.kind !== 'hazard') {
          if (!(floor.hazardAbove < Infinity && start.hazardAbove < Infinity)) continue;
        }
        const lowest = max(start.kind === 'liquid' ? start.ground : height, floor.ground);
        if (!this.fits(link, lowest, min(highest, min(ceiling, floor.ceiling) - this.headroom))) {
          continue;
        }
        open = true;
        if (flown === 0 && abs(floor.level - start.level) <= this.stair) start.join(floor);
        this.reach(floor, start.kind === 'hazard' ? Infinity : height);
        if (drops && footing && start.kind !== 'hazard') over = floor;
      }
      if (flown === 0 && !open && this.floors.soundings.walls.head(link))
        start.walledWays |= 1 << way;
    }
  }

  /** Whether the walls of a link leave room for a player whose feet are within these heights. */
  private fits(link: number, lowest: number, highest: number): boolean {
    const { walls } = this.floors.soundings;
    let feet = lowest;
    for (let entry = walls.head(link); entry !== 0 && feet <= highest; ) {
      if (walls.second(entry) > feet && walls.first(entry) < feet + this.headroom) {
        feet = walls.second(entry);
        entry = walls.head(link);
      } else entry = walls.next(entry);
    }
    return feet <= highest;
  }
}
