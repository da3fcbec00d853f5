import type { Color, Script } from '@levelport/core';
import { colorOf } from '../../../../render/colors.js';
import { type Catalogue, classOf, type Located, titleOf } from '../catalogue.js';
import { element } from '../dom.js';
import { hashOf } from '../state.js';

const ROWS_AT_A_TIME = 500;

/** A line of a list. Without `href` it is plain text. */
export interface Row {
  text: string;
  note?: string;
  /** A second line. */
  place?: string;
  href?: string;
  color?: Color;
}

export const entityHash = ({ area, entity }: Located) =>
  hashOf({ area: area.id, entity: entity.id });

export const entityRow = (located: Located, catalogue: Catalogue): Row => ({
  text: titleOf(located),
  note: located.entity.name && located.entity.class,
  place: catalogue.whereIs(located),
  href: entityHash(located),
  color: colorOf(located.entity),
});

export const scriptRow = ({ id, name }: Script): Row => ({
  text: name,
  note: id === name ? 'script' : id,
  href: hashOf({ script: id }),
});

/** Stands for all entities of one class, and lists them. */
export const classRow = (members: readonly Located[]): Row => ({
  text: classOf(members[0]!),
  note: `${members.length}`,
  href: hashOf({ class: classOf(members[0]!) }),
  color: colorOf(members[0]!.entity),
});

function itemOf({ text, note, place, href, color }: Row): HTMLLIElement {
  const dot = element('span', { className: 'dot' });
  if (color) dot.style.background = color;
  const parts = [
    dot,
    element('span', {}, text),
    note && element('span', { className: 'note muted' }, note),
    place && element('span', { className: 'place muted' }, place),
  ];
  const line = href
    ? element('a', { className: 'row', href, tabIndex: -1 }, ...parts)
    : element('span', { className: 'row' }, ...parts);
  return element('li', {}, line);
}

/** A list of any length, which grows as it is scrolled. It is one Tab stop, and arrows go through it. */
export class RowList {
  readonly element = element('ul', { className: 'rows' });
  readonly #end = new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting))
      this.#growTo(this.element.children.length);
  });

  constructor(private readonly rows: readonly Row[]) {
    this.#growTo(0);
    this.element.addEventListener('focusin', ({ target }) => this.#stopAt(target as HTMLElement));
    this.element.onkeydown = (event) => this.#step(event);
    this.#stopAt(this.element.querySelector('a'));
  }

  /** Marks the row that leads to `href`, and no other. */
  mark(href: string): void {
    this.element.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const link = this.#linkAt(this.rows.findIndex((row) => row.href === href));
    link?.setAttribute('aria-current', 'true');
    link?.scrollIntoView({ block: 'nearest' });
    this.#stopAt(link);
  }

  #stopAt(link: HTMLElement | null | undefined): void {
    if (link?.tagName !== 'A') return;
    this.element.querySelector('[tabindex="0"]')?.setAttribute('tabindex', '-1');
    link.tabIndex = 0;
  }

  #step(event: KeyboardEvent): void {
    const at = [...this.element.children].indexOf((event.target as Element).parentElement!);
    const links = this.rows.flatMap(({ href }, index) => (href ? index : []));
    const next = {
      ArrowDown: links.find((index) => index > at),
      ArrowUp: links.findLast((index) => index < at),
      Home: links[0],
      End: links.at(-1),
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.#linkAt(next)!.focus();
  }

  #linkAt(index: number): HTMLAnchorElement | null | undefined {
    this.#growTo(index);
    return this.element.children[index]?.querySelector('a');
  }

  #growTo(index: number): void {
    const { length } = this.element.children;
    if (index < length) return;
    for (const row of this.rows.slice(length, index + ROWS_AT_A_TIME))
      this.element.append(itemOf(row));
    this.#end.disconnect();
    if (this.element.children.length < this.rows.length)
      this.#end.observe(this.element.lastElementChild!);
  }
}
