import { isAscii, isUtf8 } from 'node:buffer';
import { decodeLatin1 } from '@levelport/core';

/** From 0x80 up. It has the accented letters of code page 437 in the same places, and more. */
const CODE_PAGE_850 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐' +
  '└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\xad±‗¾¶§÷¸°¨·¹³²■\xa0';

/** In Russian every letter of a word is a high byte. Western accents come one or two at a time. */
const CYRILLIC_WORD = /[\x80-\xaf\xe0-\xf1]{3}/;

const decodeUtf8 = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

const decodeWestern = (bytes: Uint8Array) =>
  decodeLatin1(bytes).replace(/[\x80-\xff]/g, (byte) => CODE_PAGE_850[byte.charCodeAt(0) - 0x80]!);

/**
 * Names that are not marked as UTF-8 are in the DOS code page of the machine that packed them,
 * which the archive does not record. macOS and Linux write UTF-8 without marking it.
 */
export function decodeNames(names: readonly { bytes: Uint8Array; utf8: boolean }[]): string[] {
  const isLegacy = names.map(({ bytes, utf8 }) => !utf8 && !isUtf8(bytes));
  const isRussian = names.some(
    ({ bytes }, index) => isLegacy[index] && CYRILLIC_WORD.test(decodeLatin1(bytes)),
  );
  return names.map(({ bytes }, index) => {
    if (!isLegacy[index]) return isAscii(bytes) ? decodeLatin1(bytes) : decodeUtf8(bytes);
    return isRussian ? new TextDecoder('ibm866').decode(bytes) : decodeWestern(bytes);
  });
}
