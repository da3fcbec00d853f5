// Runs in the browser. All that the page shows is drawn from one state, which its address mirrors.
import { AddressState } from '../../../pages/address.js';
import type { PageData } from '../page-data.js';
import { Catalogue } from './catalogue.js';
import { byId, element, press } from './dom.js';
import { mapViews } from './flat/map-views.js';
import { say, sayMissing } from './notices.js';
import { Panel } from './panel/panel.js';
import { ADDRESS, type Stance, type State, stanceIn, type Target, targetIn } from './state.js';
import type { OpenView, Page, View } from './view.js';

function worldViews(data: PageData): View[] {
  if (!document.querySelector('script[src]')) return [];
  if (!window.levelportWorlds) sayMissing('worlds.js');
  else if (!window.levelportWorldViews) sayMissing('spatial.js');
  else if (document.createElement('canvas').getContext('webgl2'))
    return window.levelportWorldViews(data);
  else say('3d', 'The 3D view needs WebGL 2, which this browser lacks or has switched off.');
  return [];
}

class Viewer implements Page {
  readonly say = say;
  readonly #address = new AddressState(ADDRESS, (wasRead) =>
    wasRead ? this.#arrive() : this.#draw(),
  );
  readonly #catalogue: Catalogue;
  readonly #panel: Panel;
  readonly #views: View[];
  readonly #buttons: HTMLButtonElement[];
  readonly #opened = new Map<View, OpenView>();
  /** How each view stood when it was left for another. */
  readonly #leftAs = new Map<View | undefined, Stance>();
  #onStage?: OpenView;

  constructor(data: PageData) {
    this.#catalogue = new Catalogue(data);
    this.#panel = new Panel(this.#catalogue, this);
    this.#views = [...worldViews(data), ...mapViews(data)];
    this.#buttons = this.#views.map((view) =>
      element('button', { onclick: () => this.#choose(view) }, view.name),
    );
    if (this.#views.length > 1) byId('views').append(...this.#buttons);
    if (this.#views.length === 0) say('views', 'This level has no area to show.');
    addEventListener('click', (event) => this.#follow(event));
    addEventListener('keydown', ({ key, defaultPrevented }) => {
      if (key === 'Escape' && !defaultPrevented) this.go({});
    });
    this.#arrive();
  }

  get state(): Readonly<State> {
    return this.#address.now;
  }

  get selection(): Target | undefined {
    return this.#placeIn(this.#view, this.state);
  }

  replace = (change: State) => this.#address.replace(change);
  push = (change: State) => this.#address.push(change);

  go(target: Target): void {
    this.push({ ...targetIn(target), ...this.#showing(this.#viewFor(target), target) });
  }

  get #view(): View | undefined {
    return this.#views.find(({ id }) => id === this.state.view);
  }

  #choose(view: View): void {
    this.push(this.#showing(view, this.state));
  }

  /** Completes an address that names no view or no camera, as a link from another level does. */
  #arrive(): void {
    const { state } = this;
    const view = this.#view ?? this.#viewFor(state);
    const isLost = state.view !== undefined && state.view !== view?.id;
    say('view', isLost ? `This page has no view “${state.view}”.` : undefined);
    const stance = stanceIn(isLost ? {} : state);
    this.#address.fillIn(stance.at && this.#view ? {} : this.#showing(view, state, stance));
  }

  /** A link within the page is a change of state, also where the page has no address to go by. */
  #follow(event: MouseEvent): void {
    const link = (event.target as Element).closest('a');
    const href = link?.getAttribute('href');
    if (!href?.startsWith('#') || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const wanted = ADDRESS.read(new URLSearchParams(href.slice(1)));
    if (wanted.class === undefined) this.go(wanted);
    else this.push({ class: wanted.class, q: undefined });
    this.#panel.afterFollowing(link!);
  }

  #placeIn(view: View | undefined, target: Target): Target | undefined {
    return this.#catalogue.placesOf(target).find((place) => view?.shows(place));
  }

  /** The view on the stage if it will do, or else the first that shows the target. */
  #viewFor(target: Target): View | undefined {
    const views = [this.#view ?? [], this.#views].flat();
    const showing = this.#catalogue
      .placesOf(target)
      .flatMap((place) => views.filter((view) => view.shows(place)));
    return showing[0] ?? this.#view ?? views.find(({ isOverview }) => !isOverview);
  }

  /** The change that puts a view on the stage, with the target in sight if it has a place there. */
  #showing(view: View | undefined, target: Target, stance?: Stance): State {
    if (!view) return {};
    this.#leftAs.set(this.#view, stanceIn(this.state));
    const from = stance ?? this.#leftAs.get(view) ?? stanceIn({});
    const place = this.#placeIn(view, target);
    return { view: view.id, ...from, ...(place && this.#stage(view).reveal(place, from)) };
  }

  #stage(view: View): OpenView {
    const open = this.#opened.get(view) ?? view.open(this);
    this.#opened.set(view, open);
    if (open === this.#onStage) return open;
    this.#onStage?.canvas.remove();
    this.#onStage = open;
    byId('tools').replaceChildren(open.tools);
    byId('tools').after(open.canvas);
    byId('layers').replaceChildren(open.layers ?? '');
    this.#buttons[this.#views.indexOf(view)]!.scrollIntoView({ block: 'nearest' });
    return open;
  }

  #draw(): void {
    const view = this.#view;
    this.#panel.draw();
    if (!view) return;
    for (const [index, button] of this.#buttons.entries())
      press(button, this.#views[index] === view);
    const open = this.#stage(view);
    open.draw();
    if (byId('help').textContent !== open.help()) byId('help').textContent = open.help();
  }
}

addEventListener('error', ({ message }) => say('error', `This page has failed: ${message}`));
new Viewer(JSON.parse(byId('level').textContent!));
