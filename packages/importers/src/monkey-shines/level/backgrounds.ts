import {
  type BlobKey,
  type Blobs,
  type Color,
  copyPixels,
  createPixels,
  lazyPicture,
  type MonkeyShinesImageProperties,
  type Picture,
  type Pixels,
} from '@levelport/core';
import { SCREEN } from '@levelport/core/formats/monkey-shines';
import type { Art, Screen } from '../world.js';

const STAND_IN_COLOR = '#1c2230';

/** Adds all patterns and backgrounds to a level, and says which image a screen shows. */
export class Backgrounds {
  readonly #whole: Record<'pattern' | 'picture', Map<number, BlobKey>> = {
    pattern: new Map(),
    picture: new Map(),
  };

  constructor(
    private readonly art: Art,
    private readonly blobs: Blobs,
  ) {
    for (const [index, picture] of art.patterns.entries()) {
      if (picture) this.#add(`patterns/pattern-${index}`, picture, { part: 'pattern', index });
    }
    for (const [index, picture] of art.backgrounds.entries()) {
      const name = `backgrounds/picture-${index}`;
      const key = picture && this.#add(name, picture, { part: 'background', index });
      if (key) this.#whole.picture.set(index, key);
    }
  }

  /** An image of the whole screen, since a repeating layer spills over its neighbours in editors. */
  of({ background }: Screen): { image?: BlobKey; color?: Color; isMissing?: boolean } {
    if (background?.kind === 'color') return { color: background.color };
    if (background?.kind === 'pattern') this.#fill(background.index);
    const image = background && this.#whole[background.kind].get(background.index);
    return image ? { image } : { color: STAND_IN_COLOR, isMissing: true };
  }

  #fill(index: number): void {
    const pattern = this.art.patterns[index];
    if (!pattern || this.#whole.pattern.has(index)) return;
    const picture = lazyPicture(SCREEN, async () => repeatOverScreen(await pattern.decode()));
    const key = this.#add(`backgrounds/pattern-${index}`, picture, {
      part: 'filled-pattern',
      index,
    });
    this.#whole.pattern.set(index, key);
  }

  #add(name: string, picture: Picture, properties: MonkeyShinesImageProperties): BlobKey {
    return this.blobs.addImage(name, picture, properties);
  }
}

function repeatOverScreen(pattern: Pixels): Pixels {
  const screen = createPixels(SCREEN.width, SCREEN.height);
  const { width, height } = pattern;
  for (let x = 0; x < SCREEN.width; x += width) {
    copyPixels(pattern, { x: 0, y: 0, width, height }, screen, x, 0);
  }
  const stripBytes = 4 * SCREEN.width * height;
  for (let to = stripBytes; to < screen.data.length; to += stripBytes) {
    screen.data.copyWithin(to, 0, stripBytes);
  }
  return screen;
}
