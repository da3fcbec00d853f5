// The entity lump is edited as text, and put back where it was. The reverse of each step is exact.
import {
  cutAtNul,
  dataViewOf,
  decodeLatin1,
  encodeLatin1,
  joinBytes,
  LevelportError,
} from '@levelport/core';
import { describeLump, liesInside } from '../bsp/directory.js';
import { DAMAGE_HINT, type MapFile } from '../bsp/map-file.js';
import type { Block } from '../text/blocks.js';
import { Tokens } from '../text/tokens.js';

/** Text of the lump has a character for each byte. */
export type Spell = (text: string) => string;

export interface Cut {
  start: number;
  end: number;
  text: string;
}

const ALIGNMENT = 4;

export class EntityText {
  readonly #text: string;
  readonly #lineEnd: string;

  constructor(
    private readonly map: MapFile,
    private readonly spell: Spell,
  ) {
    this.#text = decodeLatin1(cutAtNul(map.lump('entities').reader.data));
    this.#lineEnd = /\r?\n/.exec(this.#text)?.[0] ?? '\n';
  }

  /** Where each of a block's keys and values lies, and where it and its last pair end. */
  #spans({ offset, pairs }: Block) {
    const tokens = new Tokens(this.#text, offset + 1);
    const spans = pairs.map(([key]) => {
      const start = tokens.offset;
      tokens.next();
      tokens.next();
      return { key: key.toLowerCase(), start, value: tokens.start, end: tokens.offset };
    });
    const last = tokens.offset;
    const end = tokens.next() === '}' ? tokens.offset : last;
    return { spans, last, end };
  }

  #line = ([key, value]: [string, string]) =>
    `${this.#lineEnd}"${this.spell(key)}" "${this.spell(value)}"`;

  change(block: Block, keys: ReadonlyMap<string, string>): Cut[] {
    const { spans, last } = this.#spans(block);
    const cuts = spans.flatMap(({ key, start, value, end }): Cut[] => {
      const now = keys.get(key);
      if (now === undefined) return [{ start, end, text: '' }];
      return now === block.values.get(key)
        ? []
        : [{ start: value, end, text: `"${this.spell(now)}"` }];
    });
    const added = [...keys].filter(([key]) => !block.values.has(key));
    return [...cuts, { start: last, end: last, text: added.map(this.#line).join('') }];
  }

  /** An entity goes with the line break before it, as it comes. */
  delete(block: Block): Cut {
    const { offset } = block;
    const start = this.#text.endsWith(this.#lineEnd, offset)
      ? offset - this.#lineEnd.length
      : offset;
    return { start, end: this.#spans(block).end, text: '' };
  }

  add(after: Block, pairs: [string, string][]): Cut {
    const { end } = this.#spans(after);
    return {
      start: end,
      end,
      text: `${this.#lineEnd}{${pairs.map(this.#line).join('')}${this.#lineEnd}}`,
    };
  }

  /** Up to three spaces at the end keep all that follows aligned, padding and garbage included. */
  #edited(cuts: readonly Cut[]): string {
    const old = this.#text;
    let [text, at] = ['', 0];
    for (const cut of cuts.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      text += old.slice(at, cut.start) + cut.text;
      at = cut.end;
    }
    text += old.slice(at);
    let end = text.length;
    while (text[end - 1] === ' ') end--;
    text = text.slice(0, text.length - ((text.length - end) % ALIGNMENT));
    return text + ' '.repeat((old.length - text.length) & (ALIGNMENT - 1));
  }

  /** The whole map. */
  spliced(cuts: readonly Cut[]): Uint8Array {
    const { directory, reader, variant } = this.map;
    const own = directory.find(({ name }) => name === 'entities')!;
    const end = own.offset + this.#text.length;
    const crossing = directory.find(
      (other) =>
        other !== own &&
        other.length > 0 &&
        other.offset < end &&
        other.offset + other.length > own.offset,
    );
    if (crossing || !liesInside(own, reader.length)) {
      const message = `The entities cannot be replaced, as they run ${crossing ? `into ${describeLump(crossing)}` : 'past the end of the file'}.`;
      throw new LevelportError('damaged', message, reader.place(own.entryOffset), DAMAGE_HINT);
    }
    const text = encodeLatin1(this.#edited(cuts));
    const growth = text.length - this.#text.length;
    const bytes = joinBytes([reader.data.subarray(0, own.offset), text, reader.data.subarray(end)]);
    const view = dataViewOf(bytes);
    const { entries } = variant.directory;
    const [offsetAt, lengthAt] = entries === 'length, offset' ? [4, 0] : [0, 4];
    view.setInt32(own.entryOffset + lengthAt, own.length + growth, true);
    for (const { offset, entryOffset } of entries === 'chunks' ? [] : directory) {
      if (offset >= end && offset <= reader.length)
        view.setInt32(entryOffset + offsetAt, offset + growth, true);
    }
    return bytes;
  }
}
