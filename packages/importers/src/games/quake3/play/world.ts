import {
  type Box,
  mapById,
  type Place,
  type Player,
  type Reporter,
  type SpatialEntity,
} from '@levelport/core';
import type { PlacedModel } from '../level/placement.js';
import { parseNumber } from '../text/tokens.js';
import { kindOf, sane, textOf } from './keys.js';

const GRAVITY = 800;
const JUMP_SPEED = 270;
const SPEED = 320;

/** Real maps need a few hundred. Many trains on one long path would make the square of theirs. */
const MOST_PARTS = 100_000;

/** Plans and eye views need a body, and so use this one for Quake 3's relatives too. */
export const BODY: Player = {
  radius: 15,
  height: 56,
  eyeHeight: 50,
  stepHeight: 18,
  jumpHeight: 45,
  maxSlopeDegrees: 45.57,
};

export const playerIn = ({ gravity }: World): Player => ({
  ...BODY,
  jumpHeight: Math.floor(JUMP_SPEED ** 2 / (2 * gravity)),
  speed: SPEED,
  gravity,
  jumpSpeed: JUMP_SPEED,
  acceleration: 10 * SPEED,
  friction: 6,
  airControl: 0.1,
  swimSpeed: SPEED / 2,
  health: 100,
});

/** A map's entities, and what the rules need to know of them together. */
export class World {
  readonly gravity: number;
  readonly #targets: Map<SpatialEntity, SpatialEntity[]>;
  readonly #boxes: Map<SpatialEntity | undefined, Box | undefined>;
  #parts = 0;

  constructor(
    readonly entities: readonly SpatialEntity[],
    brushModels: readonly Pick<PlacedModel, 'entity' | 'box'>[],
    private readonly report: Reporter,
    private readonly entityLump: Place,
  ) {
    const gravity = sane(parseNumber(this.setting('gravity')));
    this.gravity = gravity > 0 ? gravity : GRAVITY;
    const byId = mapById(entities);
    const targets = ({ links }: SpatialEntity) =>
      links.flatMap(({ entity, label }) => (label ? [] : byId.get(entity!)!));
    this.#targets = new Map(entities.map((entity) => [entity, targets(entity)]));
    this.#boxes = new Map(brushModels.map(({ entity, box }) => [entity, box]));
  }

  /** A key of the `worldspawn`. */
  setting(key: string): string | undefined {
    const worldspawn = this.entities.find((entity) => kindOf(entity) === 'worldspawn');
    return worldspawn && textOf(worldspawn, key);
  }

  /** Of its brush model, as stored. */
  boxOf(entity: SpatialEntity): Box | undefined {
    return this.#boxes.get(entity);
  }

  /** What its `target` key names, in the order of the map. */
  targetsOf(entity: SpatialEntity): readonly SpatialEntity[] {
    return this.#targets.get(entity)!;
  }

  /** Whether there is still room for so many more stops of trains or members of teams. */
  affords(parts: number): boolean {
    this.#parts += parts;
    if (this.#parts <= MOST_PARTS) return true;
    const message = `Trains and teams have more than ${MOST_PARTS} stops and partners; the rest are left out.`;
    this.report.warn('limit-exceeded', message, this.entityLump);
    return false;
  }
}
