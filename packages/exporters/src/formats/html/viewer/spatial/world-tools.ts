import { roundTo } from '@levelport/core';
import { checkbox, element, labelled, press } from '../dom.js';
import type { Page } from '../view.js';

export const USUAL_LIGHT = 2;

export interface ToolSettings {
  /** The heights between which the cut moves. At the upper one nothing is cut. */
  heights: [low: number, high: number];
  /** Lowest first. */
  floors: { name: string; height: number }[];
  hasStandIns: boolean;
  onMode(mode: 'fly' | undefined): void;
  onPlay(): void;
}

/** The buttons, switches and sliders over a 3D view. */
export class WorldTools {
  readonly element: HTMLElement;
  readonly #orbit = element('button', { onclick: () => this.settings.onMode(undefined) }, 'Orbit');
  readonly #fly = element('button', { onclick: () => this.settings.onMode('fly') }, 'Fly');
  readonly #play = element('button', { onclick: () => this.settings.onPlay() });
  readonly #markers = this.#switch('Markers', 'markers');
  readonly #standIns = this.#switch('Stand-ins', 'standIns');
  readonly #cutWords = element('output', { ariaHidden: 'true' });
  readonly #cut = labelled('Cut', { type: 'range', step: 'any' }, ({ valueAsNumber: cut }) => {
    const [low, high] = this.settings.heights;
    this.page.replace({ cut: cut > high - (high - low) / 1000 ? undefined : cut });
  });
  readonly #light = labelled('Light', { type: 'range', min: '1', max: '6', step: '0.1' }, (input) =>
    this.page.replace({ light: input.valueAsNumber }),
  );

  constructor(
    private readonly settings: ToolSettings,
    private readonly page: Page,
  ) {
    const [min, max] = settings.heights.map(String);
    Object.assign(this.#cut.input, { min, max }).after(this.#cutWords);
    this.element = element(
      'div',
      {},
      this.#orbit,
      this.#fly,
      this.#markers.label,
      settings.hasStandIns && this.#standIns.label,
      this.#cut.label,
      this.#light.label,
      this.#play,
    );
  }

  /** @param playing Absent where nothing that moves is selected. */
  draw(playing: boolean | undefined): void {
    const { mode, markers, standIns, cut, light = USUAL_LIGHT } = this.page.state;
    press(this.#orbit, !mode);
    press(this.#fly, Boolean(mode));
    this.#play.hidden = playing === undefined;
    const deed = playing ? 'Stop' : 'Play';
    if (this.#play.textContent !== deed) this.#play.textContent = deed;
    this.#markers.input.checked = !markers;
    this.#standIns.input.checked = !standIns;
    this.#light.input.valueAsNumber = light;
    this.#cut.input.valueAsNumber = cut ?? this.settings.heights[1];
    this.#cutWords.value = cut === undefined ? 'none' : this.#wordsFor(cut);
    this.#cut.input.ariaValueText = this.#cutWords.value;
  }

  #switch(text: string, name: 'markers' | 'standIns') {
    return checkbox(text, (isOn) => this.page.replace({ [name]: isOn ? undefined : 'off' }));
  }

  #wordsFor(cut: number): string {
    const { floors, heights } = this.settings;
    const height = roundTo(cut, heights[1] - heights[0] > 100 ? 0 : 1);
    const storey = floors.findLast((floor) => floor.height < cut) ?? floors[0];
    return floors.length > 1 ? `${storey!.name}, height ${height}` : `height ${height}`;
  }
}
