// What the panel's details are put together from.
import type { Json, Script } from '@levelport/core';
import type { Catalogue } from '../catalogue.js';
import { element } from '../dom.js';
import { hashOf, targetIn } from '../state.js';
import { type Row, RowList } from './rows.js';

/** Longer values are folded away. */
const LONGEST_VALUE = 160;

/** Each part is nothing where it has nothing to say, and then its title is left out too. */
export type Part = HTMLElement | false;

export const heading = (title: string, ...lines: string[]) => [
  element('a', { className: 'close', href: '#', ariaLabel: 'Clear the selection' }, '×'),
  element('h2', {}, title),
  ...lines.map((line) => element('p', { className: 'muted' }, line)),
];

export const titled = (title: string, part: Part) => (part ? [element('h3', {}, title), part] : []);

export const folded = (title: string, part: Part, open = false) =>
  part ? [element('details', { open }, element('summary', {}, title), part)] : [];

export const list = (rows: readonly Row[]): Part => rows.length > 0 && new RowList(rows).element;

export const prose = (texts: readonly string[]): Part =>
  texts.length > 0 &&
  element('ul', {}, ...texts.map((text) => element('li', { className: 'prose' }, text)));

function valueNode(value: Json): Node | string {
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object'))
    return valueNode(value.join(', '));
  const whole = typeof value === 'string' ? value : JSON.stringify(value, null, 1);
  const text = typeof value === 'string' ? value : whole.replace(/\s+/g, ' ');
  if (text.length <= LONGEST_VALUE) return text;
  return folded(`${text.slice(0, 40)}…`, element('pre', { tabIndex: 0 }, whole))[0]!;
}

export function table(facts: Record<string, Json | undefined> = {}): Part {
  const rows = Object.entries(facts).flatMap(([name, value]) =>
    value === undefined
      ? []
      : element(
          'tr',
          {},
          element('th', { scope: 'row' }, name),
          element('td', {}, valueNode(value)),
        ),
  );
  return rows.length > 0 && element('table', {}, ...rows);
}

/** A script's text, in which whatever it names is a link. */
export function code({ text, mentions = {} }: Script, catalogue: Catalogue): HTMLElement {
  const patterns = Object.entries(mentions)
    .filter(([words, to]) => words && (catalogue.entity(to) ?? catalogue.script(to.script)))
    .map(([words]) => words.replace(/[^\w\s]/g, '\\$&'))
    .sort((a, b) => b.length - a.length);
  const pieces = patterns.length > 0 ? text.split(new RegExp(`(${patterns.join('|')})`)) : [text];
  const listing = element('pre', { tabIndex: 0 });
  for (const [index, piece] of pieces.entries()) {
    const href = index % 2 === 1 && hashOf(targetIn(mentions[piece]!));
    listing.append(href ? element('a', { href }, piece) : piece);
  }
  return listing;
}
