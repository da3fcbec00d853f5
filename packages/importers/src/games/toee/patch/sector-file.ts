import { ByteReader, dataViewOf, joinBytes, type Vec2 } from '@levelport/core';
import { FULL_MASK, indexOfTile, SECTOR_TILES } from '../coordinates.js';
import { positionOf } from '../records/object.js';
import { BLOCKED_SHIFT, FLY_OVER_SHIFT, type Sector } from '../records/sector.js';
import {
  findLightSizing,
  LAST_VERSION,
  LIGHT_FLAGS_OFFSET,
  type LightSizing,
  NO_ROOFS,
  TILE_BYTES,
} from '../records/sector-layout.js';
import { words } from './bytes.js';

export const DIRT = 2;
/** No tile scripts, no script, no settings and no objects. */
const BLANK_END_BYTES = 44;

export type TileFact = 'material' | 'blocked' | 'fly-over';

/** As the game's editor makes it: all dirt, and all open. */
export function blankSector(): Uint8Array {
  const tiles = new Uint8Array(SECTOR_TILES * TILE_BYTES);
  for (let at = 0; at < tiles.length; at += TILE_BYTES) tiles[at] = DIRT;
  const end = new Uint8Array(BLANK_END_BYTES);
  return joinBytes([words(0), tiles, words(NO_ROOFS, LAST_VERSION), end]);
}

/** A light or a static object. */
export interface Slot {
  bytes: Uint8Array;
  /** The number of its tile in the sector, where the list is in that order. */
  rank: number;
}

/** The lights or the objects of a sector. */
class SlotList {
  readonly #slots: Slot[];
  readonly #arrivals: [slot: Slot, place: number][] = [];
  readonly isSorted: boolean;

  constructor(readonly before: readonly Slot[]) {
    this.#slots = [...before];
    this.isSorted = before.every(({ rank }, at) => rank >= (before[at - 1]?.rank ?? rank));
  }

  remove(slot: Slot): void {
    this.#slots.splice(this.#slots.indexOf(slot), 1);
  }

  /** @param place Where it once was in the list, for which the order of tiles may leave room. */
  add(slot: Slot, place = Number.MAX_SAFE_INTEGER): void {
    this.#arrivals.push([slot, place]);
  }

  get records(): Uint8Array[] {
    const slots = [...this.#slots];
    const countBelow = (rank: number) => slots.filter((slot) => slot.rank < rank).length;
    const nextByRank = new Map<number, number>();
    const arrivals = this.#arrivals.toSorted((a, b) => a[0].rank - b[0].rank || a[1] - b[1]);
    for (const [slot, place] of arrivals) {
      const least = nextByRank.get(slot.rank) ?? countBelow(slot.rank);
      const within = Math.min(Math.max(place, least), countBelow(slot.rank + 1));
      slots.splice(this.isSorted ? within : place, 0, slot);
      nextByRank.set(slot.rank, within + 1);
    }
    return slots.map(({ bytes }) => bytes);
  }
}

/** The bytes of a sector, cut at the joints that an edit can move. */
export class SectorFile {
  readonly lights: SlotList;
  readonly objects: SlotList;
  /** Not so if damage hides some objects. The file's end then stays as it is. */
  readonly isWhole: boolean;
  readonly sizeOfLight: LightSizing;
  readonly #tiles: Uint8Array;
  /** What follows the tiles, up to the objects. */
  readonly #rest: Uint8Array;

  constructor(
    readonly path: string,
    readonly before: Uint8Array,
    { lights, objects, parts }: Sector,
    readonly isNew = false,
  ) {
    this.sizeOfLight = findLightSizing(new ByteReader(before, {}))!;
    let at = 4;
    const cut = (length: number) => {
      at += length;
      return before.subarray(at - length, at);
    };
    const lightSize = () =>
      this.sizeOfLight(dataViewOf(before).getUint32(at + LIGHT_FLAGS_OFFSET, true));
    this.lights = new SlotList(lights.map(() => ({ bytes: cut(lightSize()), rank: 0 })));
    this.#tiles = Uint8Array.from(cut(SECTOR_TILES * TILE_BYTES));
    const ofObjects = parts.filter(({ name }) => name.startsWith('object'));
    this.isWhole = ofObjects.length > objects.length;
    this.#rest = before.subarray(at, this.isWhole ? ofObjects[0]!.offset : undefined);
    at = ofObjects[0]?.offset ?? at;
    this.objects = new SlotList(
      objects.map((object, index) => ({
        bytes: cut(ofObjects[index]!.length),
        rank: indexOfTile(positionOf(object)?.tile ?? [0, 0]),
      })),
    );
  }

  paint(tile: Vec2, fact: TileFact, value: number): void {
    const [view, at] = [dataViewOf(this.#tiles), indexOfTile(tile) * TILE_BYTES];
    const shift = fact === 'blocked' ? BLOCKED_SHIFT : FLY_OVER_SHIFT;
    const others = view.getUint32(at + 4, true) & ~(FULL_MASK << shift);
    if (fact === 'material') view.setUint8(at, value);
    else view.setUint32(at + 4, others | (value << shift), true);
  }

  get bytes(): Uint8Array {
    const [lights, objects] = [this.lights.records, this.objects.records];
    const end = this.isWhole ? [...objects, words(objects.length)] : [];
    return joinBytes([words(lights.length), ...lights, this.#tiles, this.#rest, ...end]);
  }
}
