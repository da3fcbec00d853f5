import { counted, gameTitle } from '@levelport/core';
import { focusOnSlash } from '../../../../pages/search-box.js';
import { type Catalogue, classOf, type Found } from '../catalogue.js';
import { byId, element } from '../dom.js';
import { hashOf } from '../state.js';
import type { Page } from '../view.js';
import { entityHash, entityRow, RowList, scriptRow } from './rows.js';

const NO_LIST = { q: undefined, class: undefined };

/** The search box, and under it what matches its words, or the entities of a class. */
export class Results {
  readonly #input = byId('search') as HTMLInputElement;
  readonly #summary = element('summary', { tabIndex: -1, role: 'status' });
  readonly #fold = element('details', {}, this.#summary);
  #list?: RowList;
  #drawn = { list: '', target: '' };

  constructor(
    private readonly catalogue: Catalogue,
    private readonly page: Page,
  ) {
    const input = this.#input;
    const clear = { className: 'close', ariaLabel: 'Clear the results', tabIndex: -1 };
    const close = element('button', { ...clear, onclick: () => page.replace(NO_LIST) }, '×');
    byId('found').append(this.#fold, close);
    input.oninput = () => page.replace({ ...NO_LIST, q: input.value || undefined });
    input.onfocus = () => Object.assign(this.#fold, { open: true });
    input.onkeydown = (event) => this.#onKey(event);
    byId('found').onkeydown = (event) => this.#onKey(event);
    focusOnSlash(input);
  }

  draw(): void {
    const { state } = this.page;
    const { q = '', class: className } = state;
    if (this.#input.value !== q) this.#input.value = q;
    const located = this.catalogue.entity(state);
    const now = {
      list: hashOf({ q, class: className }),
      target: located ? entityHash(located) : hashOf({ script: state.script }),
    };
    const [isNewList, isNewTarget] = [
      now.list !== this.#drawn.list,
      now.target !== this.#drawn.target,
    ];
    this.#drawn = now;
    if (isNewList) this.#fill(q.trim(), className);
    if (isNewList || isNewTarget) this.#list?.mark(now.target === '#' ? '' : now.target);
    if (isNewTarget && now.target !== '#') this.makeRoom();
  }

  focus(): void {
    this.#list?.element.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }

  /** Where the panel is too low for both, the list folds away for the details. */
  makeRoom(): void {
    if (byId('found').hidden || !matchMedia('(max-width: 760px), (max-height: 480px)').matches)
      return;
    if (this.#fold.contains(document.activeElement) || document.activeElement === this.#input)
      byId('details').focus({ preventScroll: true });
    this.#fold.open = false;
  }

  #fill(query: string, className?: string): void {
    const { catalogue } = this;
    this.#list?.element.remove();
    this.#list = undefined;
    byId('found').hidden = !query && className === undefined;
    if (byId('found').hidden) return;
    const { level, entities, scripts }: Found = query
      ? catalogue.search(query)
      : { entities: catalogue.all.filter((one) => classOf(one) === className), scripts: [] };
    const { title, id, source } = catalogue.data.level;
    const rows = [
      ...entities.map((one) => entityRow(one, catalogue)),
      ...scripts.map(scriptRow),
      ...(level
        ? [{ text: title || id, note: 'level', place: gameTitle(source.game), href: '#' }]
        : []),
    ];
    if (!query) this.#summary.textContent = `${rows.length} of class ${className}`;
    else if (rows.length > 0) this.#summary.textContent = counted(rows.length, 'result');
    else this.#summary.textContent = `Nothing matches “${query}”.`;
    this.#list = new RowList(rows);
    Object.assign(this.#list.element, { id: 'results', ariaLabel: 'Results' });
    this.#fold.append(this.#list.element);
    this.#fold.open = true;
  }

  /** Arrows lead from the box to the list and back, Enter opens the first, and Escape ends the search. */
  #onKey(event: KeyboardEvent): void {
    const isInBox = event.target === this.#input;
    const first = this.#list?.element.querySelector('a');
    if (event.defaultPrevented) return;
    if (event.key === 'Escape') this.page.replace(NO_LIST);
    if (event.key === 'Escape' || (event.key === 'ArrowUp' && !isInBox)) this.#input.focus();
    else if (event.key === 'ArrowDown' && isInBox) first?.focus();
    else if (event.key === 'Enter' && isInBox) first?.click();
    else return;
    event.preventDefault();
  }
}
