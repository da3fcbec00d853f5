import type { Frame, Tile } from '@levelport/core';
import {
  GOODIE_CLASSES,
  GROUND,
  SHEETS,
  type SheetName,
  wholeCell,
} from '@levelport/core/formats/monkey-shines';
import type { Art } from '../art.js';
import { TICKS_PER_SECOND } from '../play.js';
import type { MonkeyShinesSpriteProperties } from '../properties.js';
import { type Sprite, UNLISTED_HAZARD, type World } from '../world.js';

/** What all frames of one tile or sprite set have in common. */
export interface Traits extends Pick<Tile, 'class' | 'properties' | 'collision'> {
  /** The frames in the order they are shown, and for how many ticks each. */
  loop?: { frames: number[]; ticks: number };
}

export interface TraitSources {
  hazards: World['hazards'];
  /** By set: its picture and row, and the first sprite that shows it. */
  setPlaces: Pick<MonkeyShinesSpriteProperties, 'sheet' | 'row'>[];
  firstUses: Map<number, Sprite>;
  spriteArt: Art['sheets']['sprites'];
}

const FLICKER = { frames: [0, 1], ticks: 6 };

export const goodieClass = (kind: number) => GOODIE_CLASSES[kind] ?? `goodie_${kind}`;

export const TRAITS: Record<SheetName, (index: number, sources: TraitSources) => Traits> = {
  ...GROUND,
  hazards(index, { hazards }) {
    const hazard = hazards[index] ?? UNLISTED_HAZARD;
    return {
      class: 'hazard',
      properties: { ...hazard },
      ...(!hazard.harmless && { collision: wholeCell('hazard') }),
      loop: FLICKER,
    };
  },
  conveyors: (index) => ({
    ...GROUND.conveyors(index),
    loop: { frames: [0, 1, 2, 3, 4], ticks: 2 },
  }),
  goodies: (kind) => ({ class: goodieClass(kind), properties: {}, loop: FLICKER }),
  // A sprite that is added in an editor inherits from its tile, so it acts like the first of its set.
  sprites(set, { setPlaces, firstUses, spriteArt }) {
    const first = firstUses.get(set);
    const { facing = 'fixed', animation = 'cycling', slow = false } = first ?? {};
    const forth = [...Array(spriteArt?.[set]?.corners.length ?? SHEETS.sprites.frames).keys()];
    const back = animation === 'cycling' ? [] : forth.slice(1, -1).reverse();
    return {
      class: first?.class ?? 'monster',
      properties: { set, ...setPlaces[set], facing, speedX: 0, speedY: 0, animation, slow },
      loop: { frames: [...forth, ...back], ticks: slow ? 2 : 1 },
    };
  },
};

export function animationOf(
  { frames, ticks }: NonNullable<Traits['loop']>,
  tileOfFrame: (frame: number) => number,
): Frame[] {
  const durationMs = Math.round((1000 * ticks) / TICKS_PER_SECOND);
  return frames.map((frame) => ({ tile: tileOfFrame(frame), durationMs }));
}
