import { type BlobKey, counted, listSome } from '@levelport/core';
import { hrefOf } from '../../../pages/markup.js';
import { byId, element } from './dom.js';

const notices = new Map<string, HTMLElement>();
const missing = new Set<string>();

/** Shows a message over the view, in place of the last on that subject. */
export function say(subject: string, message?: string): void {
  notices.get(subject)?.remove();
  if (message === undefined) return;
  const close = element('button', { ariaLabel: 'Dismiss', onclick: () => say(subject) }, '×');
  const notice = element('p', {}, element('span', {}, message), close);
  notices.set(subject, notice);
  byId('notices').append(notice);
}

export function sayMissing(path: string): void {
  if (missing.has(path)) return;
  missing.add(path);
  const files = `${counted(missing.size, 'file')} beside this page: ${listSome([...missing], 2)}`;
  say('files', `Could not load ${files}. Copy the level's whole folder, or convert it again.`);
}

/** Points an image or a player at one of the level's files. */
export function loadInto<Media extends HTMLImageElement | HTMLAudioElement>(
  media: Media,
  key: BlobKey,
): Media {
  const path = `files/${key}`;
  media.addEventListener('error', () => sayMissing(path));
  media.src = window.levelportFiles?.[path] ?? hrefOf(path);
  return media;
}
