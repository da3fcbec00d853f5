import type { Stance, State, Target } from './state.js';

/** One way to look at a level: a map, or a 3D world. */
export interface View {
  /** For the address. */
  id: string;
  name: string;
  /** It only says where the other views lie, so a page does not open on it. */
  isOverview?: boolean;
  /** Whether the view has a place for the entity, or without one, shows the area. */
  shows(target: Target): boolean;
  /** Called when the view is first chosen. */
  open(page: Page): OpenView;
}

/** It keeps no state of its own: it asks the page for a change, and is then told to draw. */
export interface OpenView {
  canvas: HTMLCanvasElement;
  tools: HTMLElement;
  layers?: HTMLElement;
  help(): string;
  /** What to change of a stance so that a target, which the view shows, is in sight. */
  reveal(target: Target, from: Stance): Stance;
  draw(): void;
}

/** What a view knows of the page around it. */
export interface Page {
  readonly state: Readonly<State>;
  /** The target as this view shows it. What is carried is found where its holder stands. */
  readonly selection: Target | undefined;
  /** Back passes over a `replace`, and undoes a `push`. */
  replace(change: State): void;
  push(change: State): void;
  /** Selects a target and brings it into sight. */
  go(target: Target): void;
  /** Shows a message in place of the last on that subject. Without one, only takes that away. */
  say(subject: string, message?: string): void;
}

export const PICK_RADIUS = 12;
