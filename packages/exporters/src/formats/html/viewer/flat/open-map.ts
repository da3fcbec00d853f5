import { centreOf, clamp, type FlatArea, type Rect, type Vec2 } from '@levelport/core';
import { placedView, type Scene } from '../../../../render/flat/scenes.js';
import { shownLayers } from '../../../../render/flat/shown-layers.js';
import { Projection } from '../../../../render/flat/viewport.js';
import { type Mark, marksOf } from '../../../../render/overlay/marks.js';
import { checkbox, element, oncePerFrame } from '../dom.js';
import { type Gestures, listenForGestures, listenForKeys } from '../gestures.js';
import { type Stance, type Target, targetIn } from '../state.js';
import type { OpenView, Page } from '../view.js';
import { annotate, markAt } from './annotations.js';
import { type Arrow, arrowsOf } from './arrows.js';
import { Chunks } from './chunks.js';
import { LayerSwitches } from './layer-switches.js';
import { type Art, AS_SWITCHED } from './paint.js';

const CLOSEST_SCALE = 16;
/** The tools lie over the top of the map, and the help over its foot. */
const TOOLS_HEIGHT = 52;

/** The point of the scene at the centre of the screen, and the screen's pixels to one of the scene's. */
type Camera = [x: number, y: number, scale: number];

export interface MapSource {
  scene: Scene;
  art: Art;
  /** Of a plan: the id of the level's own area that it shows, and that area's other plans. */
  planned?: string;
  siblings: FlatArea[];
}

export class OpenMap implements OpenView, Gestures {
  readonly canvas = element('canvas', { ariaLabel: 'Map' });
  readonly tools: HTMLElement;
  readonly layers: HTMLElement;
  readonly #chunks: Chunks;
  readonly #switches: LayerSwitches;
  readonly #marks: Mark[];
  readonly #arrows: Arrow[];
  readonly #repaint = oncePerFrame(() => this.#paint());
  readonly #markers = checkbox('Markers', (isOn) =>
    this.page.replace({ markers: isOn ? undefined : 'off' }),
  );

  constructor(
    private readonly source: MapSource,
    private readonly page: Page,
  ) {
    const { scene, art, siblings } = source;
    this.#chunks = new Chunks(scene, art, this.#repaint);
    this.#switches = new LayerSwitches(scene, page);
    this.layers = this.#switches.element;
    this.#marks = marksOf(scene, new Projection(1, [0, 0]), AS_SWITCHED, art.tiles);
    this.#arrows = arrowsOf(this.#marks, scene.areas[0]!.area, siblings);
    const zoomButton = (text: string, ariaLabel: string, factor: number) =>
      element(
        'button',
        { ariaLabel, onclick: () => this.zoom(factor, centreOf(this.#screen())) },
        text,
      );
    this.tools = element(
      'div',
      {},
      this.#switches.storeyChoice,
      zoomButton('+', 'Zoom in', 1.5),
      zoomButton('−', 'Zoom out', 1 / 1.5),
      element(
        'button',
        { onclick: () => page.replace({ at: this.#fitting(scene.bounds) }) },
        'Fit',
      ),
      this.#markers.label,
    );
    listenForGestures(this.canvas, this);
    listenForKeys(this.canvas, this);
    new ResizeObserver(this.#repaint).observe(this.canvas);
    this.canvas.addEventListener('contextrestored', () => {
      this.#chunks.repaint();
      this.#repaint();
    });
  }

  help = () => 'Drag or arrows: pan · Wheel or + −: zoom · Click an entity · /: search';

  reveal(target: Target, from: Stance): Stance {
    const { scene } = this.source;
    const mark = this.#markOf(target);
    if (!mark) {
      const placed = scene.areas.find(({ area }) => area.id === target.area);
      return { at: this.#fitting(placed ? placedView(placed) : scene.bounds) };
    }
    const [x, y] = mark.centre;
    let scale = Math.max(this.#camera(from)[2], 1);
    // A trigger or a group is nothing but its arrows, so their ends are kept in sight too.
    const ends = this.#arrows.flatMap(({ from, to, beyond }) =>
      from === mark && !beyond && mark.entity.properties.planPositionBorrowed ? [to.centre] : [],
    );
    for (const [endX, endY] of ends) {
      const reach = { x, y, width: 2.6 * Math.abs(endX - x), height: 2.6 * Math.abs(endY - y) };
      scale = Math.min(scale, this.#fitting(reach)[2]);
    }
    return { ...this.#switches.reveal(mark.entity.layer, from), at: [x, y, scale] };
  }

  draw(): void {
    this.#markers.input.checked = !this.page.state.markers;
    if (this.#switches.draw()) this.#chunks.repaint();
    this.canvas.ariaBusy = 'true';
    this.#repaint();
  }

  drag([right, down]: Vec2): void {
    const [x, y, scale] = this.#camera();
    this.page.replace({ at: [x - right / scale, y - down / scale, scale] });
  }

  zoom(factor: number, about: Vec2): void {
    const [x, y, before] = this.#camera();
    const [middleX, middleY] = centreOf(this.#screen());
    const least = Math.min(before, this.#fitting(this.source.scene.bounds)[2] / 4);
    const scale = clamp(before * factor, least, CLOSEST_SCALE);
    const shift = 1 / before - 1 / scale;
    this.page.replace({
      at: [x + (about[0] - middleX) * shift, y + (about[1] - middleY) * shift, scale],
    });
  }

  click(at: Vec2): void {
    const mark = markAt(this.#shownMarks(), this.#projection(), at);
    // An overview's outlines are the plan's own, and lead to its closer maps.
    const closer = mark?.entity.links.find(
      ({ area, entity }) =>
        entity === undefined && this.source.siblings.some(({ id }) => id === area),
    );
    if (closer) this.page.go(closer);
    else this.page.push({ ...targetIn(mark ? this.#targetOf(mark) : {}), at: this.#camera() });
  }

  #targetOf({ area, entity }: Mark): Target {
    return { area: this.source.planned ?? area, entity: entity.id };
  }

  #markOf(target: Target | undefined, marks = this.#marks): Mark | undefined {
    return marks.find(
      (mark) => mark.entity.id === target?.entity && this.#targetOf(mark).area === target.area,
    );
  }

  #screen(): Rect {
    return { x: 0, y: 0, width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  #fitting(rect: Rect): Camera {
    const { width, height } = this.#screen();
    const clear = Math.max(height - 2 * TOOLS_HEIGHT, height / 2);
    const scale = Math.min((0.94 * width) / (rect.width || 1), clear / (rect.height || 1));
    return [...centreOf(rect), clamp(scale, 1e-9, 4)];
  }

  #camera({ at }: Stance = this.page.state): Camera {
    if (at?.length !== 3) return this.#fitting(this.source.scene.bounds);
    return [at[0]!, at[1]!, clamp(at[2]!, 1e-9, CLOSEST_SCALE)];
  }

  #projection(pixelRatio = 1): Projection {
    const [x, y, scale] = this.#camera();
    const [middleX, middleY] = centreOf(this.#screen());
    return new Projection(scale * pixelRatio, [middleX / scale - x, middleY / scale - y]);
  }

  #shownMarks(): Mark[] {
    const shown = new Set(
      this.source.scene.areas.flatMap(({ area }) =>
        shownLayers(area, AS_SWITCHED).map(({ layer }) => layer.id),
      ),
    );
    return this.#marks.filter(({ entity: { layer } }) => layer === undefined || shown.has(layer));
  }

  #paint(): void {
    const { canvas, page } = this;
    const screen = this.#screen();
    if (screen.width === 0) return;
    canvas.width = Math.round(screen.width * devicePixelRatio);
    canvas.height = Math.round(screen.height * devicePixelRatio);
    const context = canvas.getContext('2d')!;
    const { width, height } = canvas;
    this.#chunks.draw(context, this.#projection(devicePixelRatio), { ...screen, width, height });
    canvas.ariaBusy = String(!this.#chunks.isComplete);
    context.scale(devicePixelRatio, devicePixelRatio);
    const marks = this.#shownMarks();
    const selected = this.#markOf(page.selection, marks);
    annotate(context, this.#projection(), screen, {
      marks: page.state.markers ? [] : marks,
      selected,
      arrows: this.#arrows.filter(({ from, to }) => from === selected || to === selected),
    });
  }
}
