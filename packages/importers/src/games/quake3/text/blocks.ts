import {
  type ByteReader,
  checkLimit,
  cutAtNul,
  decodeAs,
  decodeLatin1,
  detectEncoding,
  encodeLatin1,
  MOST_SCRIPT_BYTES,
} from '@levelport/core';
import { isAscii } from './spelling.js';
import { Tokens } from './tokens.js';

/** One `{ key value ... }`: an entity, or an entry of an arena file. */
export interface Block {
  /** As written. */
  pairs: [key: string, value: string][];
  /** By key in lower case. Of a repeated key, the game keeps the last. */
  values: Map<string, string>;
  /** Of its opening brace, in the text. */
  offset: number;
}

/** The original compiler takes a few thousand. */
const MOST_ENTITIES = 2 ** 17;

export type OnFault = (expected: string, found: string, offset: number) => void;

const show = (token: string | undefined) =>
  token === undefined ? 'the end of the text' : JSON.stringify(token.slice(0, 24));

/** Reads on after a fault, from the next brace. */
export function* readBlocks(text: string, onFault: OnFault = () => {}): Generator<Block> {
  const tokens = new Tokens(text);
  const isBrace = (token: string) => !tokens.quoted && (token === '{' || token === '}');
  let token = tokens.next();
  while (token !== undefined) {
    if (token !== '{' || tokens.quoted) {
      onFault('"{"', show(token), tokens.start);
      token = tokens.next();
      continue;
    }
    const block: Block = { pairs: [], values: new Map(), offset: tokens.start };
    for (token = tokens.next(); token !== undefined && !isBrace(token); token = tokens.next()) {
      const key = token;
      token = tokens.next();
      if (token === undefined || isBrace(token)) {
        onFault(`a value for ${show(key)}`, show(token), tokens.start);
        break;
      }
      block.pairs.push([key, token]);
      block.values.set(key.toLowerCase(), token);
    }
    if (token === '}') token = tokens.next();
    else onFault('"}"', show(token), tokens.start);
    yield block;
  }
}

/** The entities as they are spelt. */
export function* readEntityLump(lump: ByteReader, onFault?: OnFault): Generator<Block> {
  const bytes = cutAtNul(lump.data);
  checkLimit('textBytes', bytes.length, lump.origin, MOST_SCRIPT_BYTES);
  let count = 0;
  for (const block of readBlocks(decodeLatin1(bytes), onFault)) {
    checkLimit('records', ++count, lump.origin, MOST_ENTITIES);
    yield block;
  }
}

/** The entities as they read. They are split first, as in the game, and so keep their offsets. */
export async function decodeEntityLump(
  lump: ByteReader,
  userEncoding: string | undefined,
  onFault?: OnFault,
): Promise<Block[]> {
  const blocks = [...readEntityLump(lump, onFault)];
  const bytes = cutAtNul(lump.data);
  if (!bytes.some((byte) => byte > 0x7f)) return blocks;
  const encoding = userEncoding ?? (await detectEncoding(bytes));
  const decode = (text: string) => (isAscii(text) ? text : decodeAs(encodeLatin1(text), encoding));
  return blocks.map(({ pairs: spelt, offset }) => {
    const pairs: Block['pairs'] = spelt.map(([key, value]) => [decode(key), decode(value)]);
    const values = new Map(pairs.map(([key, value]) => [key.toLowerCase(), value]));
    return { pairs, values, offset };
  });
}

export const blockOf = (values: Block['values']): Block => ({
  pairs: [...values],
  values,
  offset: 0,
});

export const classOf = ({ values }: Block) => values.get('classname') ?? '';

export const isWorldspawn = (block: Block) => classOf(block).toLowerCase() === 'worldspawn';
