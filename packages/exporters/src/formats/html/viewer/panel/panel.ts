import type { Catalogue } from '../catalogue.js';
import { byId } from '../dom.js';
import { hashOf, targetIn } from '../state.js';
import type { Page } from '../view.js';
import { detailsOf } from './details.js';
import { Results } from './results.js';

/** The side of the page: the results, and the details of what is selected. */
export class Panel {
  readonly #results: Results;
  /** Kept, so that its lists are open as they were left. */
  #overview?: Node[];
  #drawn?: string;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly page: Page,
  ) {
    this.#results = new Results(catalogue, page);
  }

  draw(): void {
    const { state } = this.page;
    this.#results.draw();
    const shown = hashOf({ ...targetIn(state), gallery: state.gallery });
    if (shown === this.#drawn) return;
    this.#drawn = shown;
    const details = byId('details');
    const hadFocus = details.contains(document.activeElement);
    const isOverview = hashOf(targetIn(state)) === '#';
    const parts = (isOverview && this.#overview) || detailsOf(state, this.catalogue);
    if (isOverview) this.#overview = parts;
    details.replaceChildren(...parts);
    byId('scroller').scrollTop = 0;
    if (hadFocus) details.focus({ preventScroll: true });
    this.#passOnGallery(state.gallery);
  }

  afterFollowing(link: HTMLAnchorElement): void {
    if (link.getAttribute('href')!.startsWith('#class=')) this.#results.focus();
    else this.#results.makeRoom();
  }

  /** The way back leads to the gallery as it was left, from here and from beyond an exit. */
  #passOnGallery(gallery: string | undefined): void {
    const back = document.getElementById('gallery');
    const [path] = back?.getAttribute('href')?.split('#') ?? [];
    back?.setAttribute('href', gallery ? `${path}#${gallery}` : path!);
    if (!gallery) return;
    for (const exit of byId('details').querySelectorAll('a:not([href^="#"])'))
      exit.setAttribute('href', `${exit.getAttribute('href')}&${hashOf({ gallery }).slice(1)}`);
  }
}
