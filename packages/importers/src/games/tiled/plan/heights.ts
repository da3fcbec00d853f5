// A plan shows no heights, so they follow from the floors: of the place, and of the layer's storey.

import {
  roundTo,
  type SpatialArea,
  type SpatialEntity,
  type Vec2,
  type Vec3,
} from '@levelport/core';
import type { Ground } from '../../../shared/ground.js';
import { storedId } from '../restore/edits.js';
import type { Mark, Storey } from './sheet.js';

/** Of the player's height. It is where Quake 3 has his origin, and leaves an item room to fall. */
const NEW_HEIGHT = 3 / 7;

const AROUND: Vec2[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const nearest = (floors: readonly number[], height: number): number | undefined =>
  floors.toSorted((a, b) => Math.abs(a - height) - Math.abs(b - height))[0];

/** Those of the floors at a point that are the storey's, and not the one that another storey shows. */
function floorsOf(storey: Storey, floors: number[], point: Vec2 | Vec3, { sheet }: Mark): number[] {
  const { storeys } = sheet;
  const at = storeys.indexOf(storey);
  const low = storeys[at - 1]?.floorHeight ?? -Infinity;
  const high = storeys[at + 1]?.floorHeight ?? Infinity;
  const between = floors.filter((floor) => floor > low && floor < high);
  const taken = storeys
    .filter((other) => other !== storey && sheet.showsFloor(other, point))
    .map((other) => nearest(floors, other.floorHeight));
  const free = between.filter((floor) => !taken.includes(floor));
  return free.length === 0 && sheet.showsFloor(storey, point) ? between : free;
}

/** Tiled puts what comes from another layer last. */
function mayHaveCome({ layer, object }: Mark): boolean {
  const objects = layer.type === 'objectgroup' ? layer.objects : [];
  const exported = objects.filter((each) => storedId(each) !== undefined);
  const at = exported.indexOf(object);
  return (
    !exported.every(({ id }, index) => (index < at ? id < object.id : id >= object.id)) ||
    at === exported.length - 1
  );
}

export class Heights {
  /**
   * @param ground Is made only if something has moved.
   * @param exportedOn The storey of each entity, where the export remembers it.
   */
  constructor(
    private readonly area: SpatialArea,
    private readonly ground: () => Promise<Ground>,
    private readonly exportedOn?: ReadonlyMap<string, Storey | undefined>,
  ) {}

  async #hasChangedStorey(mark: Mark, { id, position }: SpatialEntity): Promise<boolean> {
    const { storey, sheet } = mark;
    if (!storey || sheet.storeys.length < 2) return false;
    if (this.exportedOn) return this.exportedOn.get(id) !== storey;
    const ground = await this.ground();
    const floors = ground.floorsAt(position![0], position![1], id);
    const own = ground.floorUnder(position!, id);
    const isOn = (one: Storey) => floorsOf(one, floors, position!, mark).includes(own!);
    return (
      !isOn(storey) &&
      sheet.storeys.some((other) => sheet.showsFloor(other, position!) && isOn(other))
    );
  }

  /**
   * The storey's floor that is nearest to `height`. Where it has none, another's serves, as on a terrace.
   * But what is put into the wall of a room, like a door or a torch, does not go to the room above or below.
   */
  async #floorAt(point: Vec2, height: number, storey: Storey | undefined, mark: Mark, id?: string) {
    const ground = await this.ground();
    const floors = ground.floorsAt(...point, id);
    const own = storey ? floorsOf(storey, floors, point, mark) : [];
    const floor = nearest(own.length > 0 ? own : floors, height) ?? height;
    if (!storey || own.length > 0) return floor;
    if (floor < height && ground.hasRoom([...point, height + ground.headroom])) return floor;
    const isInWall = AROUND.some(([dx, dy]) => {
      const beside: Vec2 = [point[0] + 2 * ground.radius * dx, point[1] + 2 * ground.radius * dy];
      const there = ground.floorsAt(...beside, id);
      const rooms = floorsOf(storey, there, beside, mark);
      const isThatFloor = (other: number) => Math.abs(other - floor) < ground.radius;
      return rooms.length > 0 && there.some(isThatFloor) && !rooms.some(isThatFloor);
    });
    return isInWall ? height : floor;
  }

  /** The height of an entity, or of its copy, whose object is now at `point`. */
  async ofMoved(mark: Mark, model: SpatialEntity, point: Vec2): Promise<number> {
    const [x, y, z] = model.position!;
    const isAside = point[0] !== x || point[1] !== y;
    if (!isAside && !this.exportedOn && !mayHaveCome(mark)) return z;
    const hasChanged = await this.#hasChangedStorey(mark, model);
    if (!mark.sheet.storeys.length || !(isAside || hasChanged)) return z;
    const ground = await this.ground();
    const from = ground.floorUnder(model.position!, model.id);
    if (from === undefined && !hasChanged) return z;
    if (!hasChanged) {
      const floor = await this.#floorAt(point, from!, mark.storey, mark, model.id);
      return roundTo(z - from! + floor, 6);
    }
    const own = floorsOf(mark.storey!, ground.floorsAt(...point, model.id), point, mark);
    const { floorHeight } = mark.storey!;
    const base = from ?? this.exportedOn?.get(model.id)?.floorHeight ?? z;
    return roundTo(z - base + (nearest(own, floorHeight) ?? floorHeight), 6);
  }

  async ofNew(mark: Mark, point: Vec2): Promise<number> {
    const storey = mark.storey ?? mark.sheet.storeys.findLast(({ isShown }) => isShown);
    if (!storey) return 0;
    const floor = await this.#floorAt(point, storey.floorHeight, storey, mark);
    return roundTo(floor + NEW_HEIGHT * (this.area.player?.height ?? 0), 6);
  }
}
