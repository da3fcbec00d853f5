// Shows the `html` format's own page, from memory.
import { commandHint } from '../messages.js';
import { perform } from './activity.js';
import type { Card } from './card.js';
import { byId, element } from './dom.js';
import type { Shelf } from './shelf.js';
import { run } from './workers.js';

/** The page's links to the gallery and to other levels begin with these, and are caught. */
const GALLERY = 'levelport-gallery';
const LEVEL = /^levelport-level\/(\d+)\/(#.*)?/;

/** An entry of the browser's history that shows a level. */
interface Entry {
  visit: number;
  hash: string;
}

const visits = new Map<number, Card>();
let shown: { visit: number; frame: HTMLIFrameElement; addresses: string[] } | undefined;
let opening: AbortController | undefined;

const dialog = () => byId<HTMLDialogElement>('viewer');

/** The address of the page, and then those of its files. */
async function addressesOf(files: Map<string, Blob>): Promise<string[]> {
  const urls = Object.fromEntries(
    [...files].map(([path, blob]) => [path, URL.createObjectURL(blob)]),
  );
  const page = new DOMParser().parseFromString(await files.get('index.html')!.text(), 'text/html');
  for (const script of page.querySelectorAll('script[src]'))
    script.setAttribute('src', urls[script.getAttribute('src')!]!);
  const table = JSON.stringify(urls).replaceAll('<', '\\u003c');
  page.head.appendChild(page.createElement('script')).text = `window.levelportFiles = ${table};`;
  const markup = `<!doctype html>${page.documentElement.outerHTML}`;
  return [URL.createObjectURL(new Blob([markup], { type: 'text/html' })), ...Object.values(urls)];
}

function takeDown(): void {
  if (!shown) return;
  const card = visits.get(shown.visit)!;
  shown.frame.remove();
  for (const address of shown.addresses) URL.revokeObjectURL(address);
  shown = undefined;
  dialog().close();
  card.opener.focus();
}

function close(): void {
  takeDown();
  if (history.state?.visit !== undefined) history.pushState(null, '');
}

const setAddress = (frame: Window, address: string) =>
  History.prototype.replaceState.call(frame.history, null, '', address);

/** A frame's own entries outlive it, as presses of Back that do nothing. So this page keeps them. */
function keepHistory(frame: Window, visit: number): void {
  for (const method of ['pushState', 'replaceState'] as const) {
    frame.history[method] = (_state, _title, address) => {
      setAddress(frame, String(address));
      history[method]({ visit, hash: frame.location.hash } satisfies Entry, '');
    };
  }
}

function goWithin(frame: Window, hash: string): void {
  setAddress(frame, frame.location.href.split('#')[0] + hash);
  frame.dispatchEvent(new PopStateEvent('popstate'));
}

function catchLinks(frame: HTMLIFrameElement, shelf: Shelf, siblings: Card[]): void {
  const follow = (event: MouseEvent) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href') ?? '';
    const [, index, hash] = LEVEL.exec(href) ?? [];
    if (!index && !href.startsWith(GALLERY)) return;
    event.preventDefault();
    event.stopPropagation();
    if (index) openViewer(shelf, siblings[Number(index)]!, hash);
    else close();
  };
  frame.contentWindow!.addEventListener('click', follow, true);
  frame.contentWindow!.focus();
}

function show(shelf: Shelf, { visit, hash }: Entry, onReady = () => {}): Promise<void> {
  const card = visits.get(visit)!;
  const { level, inputs, title } = card;
  const siblings = shelf.siblingsOf(card);
  const levels = siblings.map((other, index) => [other.level.id, `levelport-level/${index}/`]);
  const pages = { gallery: GALLERY, levels: Object.fromEntries(levels) };
  takeDown();
  opening?.abort();
  opening = new AbortController();
  const about = { title: `Opening ${title}`, hint: commandHint(inputs.files), stop: opening };
  return perform(about, async ({ signal }) => {
    const files = await run('view', { level, pages }, { inputs, signal, subject: card });
    const addresses = await addressesOf(files);
    signal.throwIfAborted();
    onReady();
    const frame = element('iframe', { title, src: addresses[0] + hash });
    frame.onload = () => {
      keepHistory(frame.contentWindow!, visit);
      catchLinks(frame, shelf, siblings);
    };
    shown = { visit, frame, addresses };
    dialog().append(frame);
    dialog().showModal();
  });
}

export function openViewer(shelf: Shelf, card: Card, hash = ''): void {
  // Unlike a count, this cannot be met again in the history from before a reload.
  const entry = { visit: Math.random(), hash };
  visits.set(entry.visit, card);
  void show(shelf, entry, () => history.pushState(entry, ''));
}

export function setUpViewer(shelf: Shelf): void {
  dialog().oncancel = close;
  addEventListener('popstate', ({ state }) => {
    const card = visits.get(state?.visit);
    opening?.abort();
    if (!card || !shelf.cards.includes(card)) takeDown();
    else if (shown && state.visit === shown.visit) goWithin(shown.frame.contentWindow!, state.hash);
    else void show(shelf, state);
  });
}
