import { compareText, type Level, walkLayers } from '@levelport/core';
import { ownersOf } from './rename.js';
import { tileKey } from './rule-book.js';
import type { Remap } from './rules.js';

const byName = (a: string, b: string) => {
  const padded = (name: string) => name.replace(/\d+/g, (digits) => digits.padStart(10, '0'));
  return compareText(padded(a), padded(b));
};

/** Gathers what levels use into a remap in which each rule maps a name to itself. */
export class RemapStarter {
  readonly #found = {
    classes: new Set<string>(),
    properties: new Set<string>(),
    tiles: new Set<string>(),
    sprites: new Set<string>(),
  };

  add(level: Level): void {
    const { classes, properties, tiles, sprites } = this.#found;
    for (const owner of ownersOf(level)) {
      if (owner.class) classes.add(owner.class);
      for (const name of Object.keys(owner.properties)) properties.add(name);
    }
    for (const area of level.areas) {
      if (area.kind !== 'flat') continue;
      for (const { sprite } of area.entities) if (sprite) sprites.add(tileKey(sprite));
      for (const layer of walkLayers(area.layers)) {
        if (layer.kind === 'tiles') for (const tile of layer.palette) tiles.add(tileKey(tile));
      }
    }
  }

  text(): string {
    const sections = Object.entries(this.#found).map(([section, names]) => [
      section,
      Object.fromEntries([...names].sort(byName).map((name) => [name, name])),
    ]);
    const remap: Remap = { ...Object.fromEntries(sections), tilesets: {} };
    return `${JSON.stringify(remap, null, 2)}\n`;
  }
}
