import { type Layer, walkLayers } from '@levelport/core';
import type { Scene } from '../../../../render/flat/scenes.js';
import { variantsOf } from '../../../../render/flat/shown-layers.js';
import { checkbox, element } from '../dom.js';
import type { Stance } from '../state.js';
import { storeysOf } from '../storeys.js';
import type { Page } from '../view.js';

/** A switch for each layer id, which stands for that layer in every area, and the choice of storey. */
export class LayerSwitches {
  readonly element = element('div');
  /** Always in sight, so that a plan says which storey it shows. */
  readonly storeyChoice = element('select', { ariaLabel: 'Storey', autocomplete: 'off' });
  readonly #hiddenAtFirst = new Map<Layer, boolean>();
  readonly #storeys: Layer[];
  readonly #inputs = new Map<Layer, HTMLInputElement>();
  readonly #storeyItems = new Map<Layer, HTMLElement>();
  #drawn?: string;

  /** Leaves all layers shown. From `draw` on, `hidden` alone says whether one is. */
  constructor(
    { areas }: Scene,
    private readonly page: Page,
  ) {
    for (const { area } of areas) {
      const [usual] = variantsOf(area);
      for (const layer of walkLayers(area.layers)) {
        const isExtra = layer.purpose === 'overlay' && layer.kind !== 'entities';
        const isOff = layer.variant === undefined ? layer.hidden : layer.variant !== usual;
        this.#hiddenAtFirst.set(layer, isExtra || Boolean(isOff));
        Object.assign(layer, { hidden: false, variant: undefined, purpose: undefined });
      }
    }
    this.#storeys = areas.length === 1 ? storeysOf(areas[0]!.area) : [];
    const options = this.#storeys.map(({ name, id }, index, { length }) => {
      const text = name === `Storey ${index + 1}` ? `${name} of ${length}` : name || id;
      return element('option', { value: `${index + 1}` }, text);
    });
    this.storeyChoice.append(...options.reverse());
    this.storeyChoice.hidden = options.length === 0;
    this.storeyChoice.onchange = () => page.push({ storey: Number(this.storeyChoice.value) });
    const list = this.#listOf(areas.flatMap(({ area }) => area.layers));
    this.element.append(element('h3', {}, 'Layers'), list);
  }

  /** The change that shows a layer, with its groups and its storey. */
  reveal(id: string | undefined, from: Stance): Stance {
    let stance = from;
    for (const layer of this.#hiddenAtFirst.keys()) {
      if (![...walkLayers([layer])].some((inner) => inner.id === id)) continue;
      const storey = this.#storeys.indexOf(layer) + 1;
      if (storey > 0) stance = { ...stance, storey };
      else if (this.#isHidden(layer, stance))
        stance = { ...stance, ...this.#switched(layer.id, true, stance) };
    }
    return stance;
  }

  /** Sets the layers and their switches as the state has them, and tells whether any changed. */
  draw(): boolean {
    const { state } = this.page;
    const now = JSON.stringify([this.#storeyIn(state)?.id, state.on, state.off]);
    if (now === this.#drawn) return false;
    this.#drawn = now;
    for (const layer of this.#hiddenAtFirst.keys()) layer.hidden = this.#isHidden(layer, state);
    for (const [{ hidden }, input] of this.#inputs) input.checked = !hidden;
    for (const [{ hidden }, item] of this.#storeyItems) item.hidden = Boolean(hidden);
    this.storeyChoice.value = `${this.#storeys.findIndex(({ hidden }) => !hidden) + 1}`;
    return true;
  }

  #storeyIn({ storey = 0 }: Stance): Layer | undefined {
    const storeys = this.#storeys;
    return (
      storeys[storey - 1] ?? storeys.find((one) => !this.#hiddenAtFirst.get(one)) ?? storeys[0]
    );
  }

  #isHidden(layer: Layer, stance: Stance): boolean {
    if (this.#storeys.includes(layer)) return layer !== this.#storeyIn(stance);
    if (stance.on?.includes(layer.id)) return false;
    return stance.off?.includes(layer.id) || this.#hiddenAtFirst.get(layer)!;
  }

  /** Only what differs from the start is noted. */
  #switched(id: string, isOn: boolean, { on = [], off = [] }: Stance): Stance {
    const others = (ids: string[]) => ids.filter((other) => other !== id);
    const change = { on: others(on), off: others(off) };
    if ([...this.#hiddenAtFirst].some(([layer, hidden]) => layer.id === id && hidden === isOn))
      change[isOn ? 'on' : 'off'].push(id);
    return change;
  }

  #listOf(layers: Layer[]): HTMLUListElement {
    const distinct = new Map(layers.map((layer) => [layer.id, layer]));
    const items = [...distinct.values()].reverse().map((layer) => {
      const name = layer.name || layer.id;
      const item = element('li', {}, layer.kind === 'group' && this.#listOf(layer.layers));
      if (this.#storeys.includes(layer)) {
        this.#storeyItems.set(layer, item);
        item.prepend(name);
        return item;
      }
      const { label, input } = checkbox(name, (isOn) =>
        this.page.replace(this.#switched(layer.id, isOn, this.page.state)),
      );
      this.#inputs.set(layer, input);
      item.prepend(label);
      return item;
    });
    return element('ul', {}, ...items);
  }
}
