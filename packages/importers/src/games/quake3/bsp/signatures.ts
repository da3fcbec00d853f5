import { dataViewOf, decodeLatin1, extensionOf, LevelportError, type Place } from '@levelport/core';
import type { Quake3Game } from '../properties.js';

/** Each importable format, with its `game` and the games that use it. */
export const FORMATS = {
  'IBSP 46': ['quake3', 'Quake 3 or a game on its engine'],
  'IBSP 47': ['quake3', 'Quake Live or Wolfenstein'],
  'RBSP 1': ['jedi-knight', 'Jedi Outcast, Jedi Academy or Soldier of Fortune 2'],
  'FBSP 1': ['warsow', 'Warsow or Warfork'],
  'FAKK 12': ['fakk2', 'Heavy Metal F.A.K.K. 2'],
  'FAKK 42': ['fakk2', "American McGee's Alice"],
  'FAKK 19': ['elite-force-2', 'the Elite Force II demo'],
  'EF2! 20': ['elite-force-2', 'Elite Force II'],
  '2015 17': ['medal-of-honor', 'Medal of Honor: Allied Assault'],
  '2015 18': ['medal-of-honor', 'Medal of Honor: Allied Assault'],
  '2015 19': ['medal-of-honor', 'Medal of Honor: Allied Assault'],
  'EALA 21': ['medal-of-honor', 'an add-on to Medal of Honor: Allied Assault'],
  'IBSP 58': ['call-of-duty', 'the Call of Duty demo'],
  'IBSP 59': ['call-of-duty', 'Call of Duty'],
  'IBSP 4': ['call-of-duty-2', 'Call of Duty 2'],
  'IBSP 22': ['call-of-duty-4', 'Call of Duty 4'],
} as const satisfies Record<string, readonly [game: Quake3Game, games: string]>;

export type FormatName = keyof typeof FORMATS;

/** Formats that look alike and share no layout, by magic and version or by magic alone. */
const RELATIVES = new Map([
  ['\x1d\0\0\0', 'Quake'],
  ['BSP2', 'Quake (BSP2)'],
  ['2PSB', 'Quake (2PSB)'],
  [' 46Q', 'Quake 64'],
  ['\x1e\0\0\0', 'GoldSrc (Half-Life)'],
  ['\x2a\0\0\0', 'Nightfire'],
  ['IBSP 38', 'Quake 2'],
  ['QBSP 38', 'Quake 2 (QBSP)'],
  ['IBSP 41', 'Daikatana'],
  ['VBSP', 'Source'],
  ['PSBV', 'Source (big-endian)'],
  ['rBSP', 'Titanfall / Apex Legends'],
  ['PSBr', 'Titanfall / Apex Legends (big-endian)'],
]);

const FAMILY_MAGICS = ['IBSP', 'RBSP', 'FBSP', 'FAKK', 'EF2!', 'EALA'];
const ZSTANDARD = '\x28\xb5\x2f\xfd';

export const SIGNATURE_BYTES = 8;

export type Signature =
  | { kind: 'known'; format: FormatName }
  | { kind: 'relative'; engine: string }
  | { kind: 'unknown'; format: string }
  | { kind: 'zstandard' };

export const hasMapExtension = (name: string) => ['.bsp', '.d3dbsp'].includes(extensionOf(name));

/** What kind of map starts with these bytes. The name only backs up a signature too weak alone. */
export function identify(head: Uint8Array, name: string): Signature | undefined {
  if (head.length < SIGNATURE_BYTES) return undefined;
  const magic = decodeLatin1(head.subarray(0, 4));
  const format = `${magic} ${dataViewOf(head).getInt32(4, true)}`;
  if (Object.hasOwn(FORMATS, format)) return { kind: 'known', format: format as FormatName };
  const isNamedAsMap = hasMapExtension(name);
  const engine = RELATIVES.get(format) ?? RELATIVES.get(magic);
  if (engine && (isNamedAsMap || !magic.includes('\0'))) return { kind: 'relative', engine };
  if (magic === ZSTANDARD) return isNamedAsMap ? { kind: 'zstandard' } : undefined;
  const isVersioned = head[6] === 0 && head[7] === 0;
  const isOfFamily = isNamedAsMap ? /^[!-~]{4}$/.test(magic) : FAMILY_MAGICS.includes(magic);
  return isVersioned && isOfFamily ? { kind: 'unknown', format } : undefined;
}

export function refuseRelative(engine: string, place: Place): LevelportError {
  return new LevelportError(
    'unsupported-format',
    `This is a ${engine} map. It is related to Quake 3's format, but levelport does not import it.`,
    place,
    'Use a tool made for that engine, such as the Python library bsp_tool.',
  );
}

/** Why a file with this signature, or with none, cannot be imported. */
export function refuse(signature: Signature | undefined, file: string): LevelportError {
  const place = { file, structure: 'header', offset: 0 };
  if (signature?.kind === 'relative') return refuseRelative(signature.engine, { file });
  if (signature?.kind !== 'unknown') {
    const message = 'Expected the signature of a map, such as IBSP 46, but found none.';
    return new LevelportError('damaged', message, place, 'Download or copy the file again.');
  }
  return new LevelportError(
    'unsupported-format',
    `This map is of the format ${signature.format}, which levelport does not know.`,
    place,
    '`levelport inspect` on one or several such maps finds their lumps and proposes record sizes.',
  );
}
