import { add, clamp, type FlatArea, type SpatialArea, type Vec2 } from '@levelport/core';
import * as three from 'three';
import type { WorldData } from '../../page-data.js';
import { element, oncePerFrame } from '../dom.js';
import { type Gestures, listenForGestures, listenForKeys } from '../gestures.js';
import { type Stance, type Target, targetIn } from '../state.js';
import type { OpenView, Page } from '../view.js';
import { BlobCache } from './blob-cache.js';
import { floorsOf, overview, playBox, Sight } from './framing.js';
import { Markers, type Placed } from './markers.js';
import * as poses from './pose.js';
import { Scenery } from './scenery.js';
import { skyBoxOf } from './sky.js';
import { Surfaces, type Viewing } from './surfaces.js';
import { USUAL_LIGHT, WorldTools } from './world-tools.js';

const LONGEST_FRAME_SECONDS = 0.05;
const LOST = 'The browser has taken the 3D view away. If it does not return, reload the page.';

export class OpenWorld implements OpenView, Gestures {
  readonly canvas = element('canvas', { ariaLabel: '3D view' });
  readonly tools: HTMLElement;
  readonly #repaint = oncePerFrame(() => this.#paint());
  readonly #renderer = new three.WebGLRenderer({ canvas: this.canvas, antialias: true });
  readonly #scene = Object.assign(new three.Scene(), { background: new three.Color('#0b0d12') });
  readonly #camera = new three.PerspectiveCamera();
  readonly #blobs = new BlobCache(this.#repaint);
  readonly #viewing: Viewing = {
    cutHeight: { value: Infinity },
    gain: { value: USUAL_LIGHT },
    ambient: { value: 0 },
  };
  readonly #world: WorldData;
  readonly #scenery: Scenery;
  readonly #sky: three.Group;
  readonly #markers: Markers;
  readonly #tools: WorldTools;
  readonly #box: three.Box3;
  readonly #measures: poses.Measures;
  readonly #heldKeys = new Set<string>();
  #selected?: Placed;
  #lastFrameMs = 0;

  constructor(
    { world, area, plan }: { world: WorldData; area: SpatialArea; plan: FlatArea },
    private readonly page: Page,
  ) {
    this.#world = world;
    this.#renderer.outputColorSpace = three.LinearSRGBColorSpace;
    this.#scenery = new Scenery(world, area, new Surfaces(world, this.#blobs, this.#viewing));
    this.#sky = skyBoxOf(world.sky ?? {}, this.#blobs);
    this.#markers = new Markers(area, this.#viewing);
    this.#scene.add(this.#sky, this.#scenery.group, this.#markers.dots, this.#markers.highlight);

    const body = world.bodyHeight;
    const whole = new three.Box3().setFromObject(this.#scenery.group);
    if (whole.isEmpty()) whole.expandByPoint(new three.Vector3()).expandByScalar(10 * body);
    this.#measures = { body, farthest: whole.getSize(new three.Vector3()).length() };
    this.#box = playBox(area, plan, whole, body);
    this.#tools = new WorldTools(
      {
        heights: [this.#box.min.z, this.#box.max.z + body / 4],
        floors: floorsOf(plan),
        hasStandIns: this.#scenery.hasStandIns,
        onMode: (mode) => {
          page.push({ mode, ...this.reveal(page.selection, { mode }) });
          if (mode) this.canvas.focus();
        },
        onPlay: () => {
          if (this.#scenery.isPlaying) this.#scenery.stop();
          else this.#scenery.play(this.#selected!);
          this.draw();
        },
      },
      page,
    );
    this.tools = this.#tools.element;
    this.#listen();
  }

  help(): string {
    return this.page.state.mode === 'fly'
      ? 'Drag or arrows: look · W A S D, Q E or wheel: move · Click an entity'
      : 'Drag or arrows: turn · With Shift: pan · Wheel or + −: zoom · Click an entity';
  }

  reveal(target: Target | undefined, { mode }: Stance): Stance {
    const entity = this.#markers.find(target?.entity);
    if (!entity) return { at: poses.numbersOf(this.#firstPose(mode)), cut: undefined };
    const sight = new Sight(entity, this.#scenery, this.#measures.body);
    const { pose, cut } = mode === 'fly' ? { pose: sight.flight(), cut: undefined } : sight.orbit();
    return { at: poses.numbersOf(pose), cut };
  }

  draw(): void {
    const { mode, cut = Infinity, light = USUAL_LIGHT, markers, standIns } = this.page.state;
    const selected = this.#markers.find(this.page.selection?.entity);
    if (selected !== this.#selected) {
      this.#selected = selected;
      this.#scenery.stop();
      this.#markers.select(selected);
    }
    this.#viewing.cutHeight.value = cut;
    this.#viewing.gain.value = clamp(light, 1, 6);
    this.#viewing.ambient.value = mode === 'fly' ? 0.06 : 0.16;
    this.#sky.visible = mode === 'fly';
    this.#markers.dots.visible = !markers;
    this.#scenery.showStandIns(!standIns);
    this.#tools.draw(selected?.motion && this.#scenery.isPlaying);
    this.canvas.ariaBusy = 'true';
    this.#repaint();
  }

  drag(by: Vec2, isPan: boolean): void {
    const pose = this.#pose();
    this.#move(isPan ? poses.panned(pose, by, this.#measures) : poses.turned(pose, by));
  }

  zoom(factor: number): void {
    this.#move(poses.zoomed(this.#pose(), factor, this.#measures));
  }

  click(at: Vec2): void {
    const screen: Vec2 = [this.canvas.clientWidth, this.canvas.clientHeight];
    const entity = this.#markers.pick(at, screen, this.#camera, this.#scenery);
    const target = entity === undefined ? {} : { area: this.#world.area, entity };
    this.page.push({ ...targetIn(target), at: poses.numbersOf(this.#pose()) });
  }

  #listen(): void {
    const { canvas, page } = this;
    listenForGestures(canvas, this);
    listenForKeys(canvas, this);
    canvas.onkeydown = ({ code, ctrlKey, metaKey }) => {
      if (!poses.FLIGHT_KEYS[code] || ctrlKey || metaKey) return;
      this.#heldKeys.add(code);
      this.#repaint();
    };
    canvas.onkeyup = ({ code }) => this.#heldKeys.delete(code);
    canvas.onblur = () => this.#heldKeys.clear();
    new ResizeObserver(this.#repaint).observe(canvas);
    canvas.addEventListener('webglcontextlost', () => page.say('3d', LOST));
    canvas.addEventListener('webglcontextrestored', () => {
      page.say('3d');
      this.#repaint();
    });
  }

  get #aspect(): number {
    return this.canvas.clientWidth / this.canvas.clientHeight || 1;
  }

  #firstPose(mode: Stance['mode']): poses.Pose {
    const whole = overview(this.#box, this.#aspect);
    const { position = whole.pivot, forward = poses.forwardOf(whole) } = this.#world.start ?? {};
    return mode === 'fly' ? poses.flyingAt(position, forward) : whole;
  }

  #pose(): poses.Pose {
    const { at, mode } = this.page.state;
    if (at?.length !== 6) return this.#firstPose(mode);
    const pose = poses.poseOf(at);
    return { ...pose, distance: mode === 'fly' ? 0 : Math.max(pose.distance, this.#measures.body) };
  }

  #move(pose: poses.Pose): void {
    this.page.replace({ at: poses.numbersOf(pose) });
  }

  /** Moves the camera by the keys that are held, and whatever is being played. */
  #advance(): void {
    const now = performance.now();
    const seconds = Math.min(LONGEST_FRAME_SECONDS, (now - this.#lastFrameMs) / 1000);
    this.#lastFrameMs = now;
    const ways = [...this.#heldKeys].map((code) => poses.FLIGHT_KEYS[code]!);
    if (ways.length > 0)
      this.#move(poses.flown(this.#pose(), ways.reduce(add), seconds, this.#measures));
    if (!this.#scenery.isPlaying) return;
    this.#scenery.advance(now);
    this.draw();
  }

  #paint(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0) return;
    const camera = this.#camera;
    this.#advance();
    poses.aim(camera, this.#pose(), this.#aspect, this.#measures);
    this.#sky.position.copy(camera.position);
    this.#sky.scale.setScalar(camera.near * 20);
    if (this.#renderer.getSize(new three.Vector2()).distanceTo({ x: width, y: height }) > 0) {
      this.#renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    }
    if (this.#blobs.isComplete) this.#renderer.render(this.#scene, camera);
    this.canvas.ariaBusy = String(!this.#blobs.isComplete);
  }
}
