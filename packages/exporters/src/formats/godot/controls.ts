// The actions that move the player, and what they are bound to.
import { part } from './entities.js';
import type { LevelFolder } from './level-folder.js';
import type { SceneNode } from './text/documents.js';
import { type Fields, Literal, Resource, type Value } from './text/values.js';

/** From any device. Keys go by their place, so that W, A, S and D lie together on any keyboard. */
const event = (type: string, fields: Record<string, number>) =>
  new Resource(`InputEvent${type}`, { device: -1, ...fields });
const key = (code: number) => event('Key', { physical_keycode: code });
const letter = (text: string) => key(text.charCodeAt(0));
const button = (index: number) => event('JoypadButton', { button_index: index });
const stick = (axis: number, way: number) => event('JoypadMotion', { axis, axis_value: way });

const KEY = { enter: 4194309, left: 4194319, up: 4194320, right: 4194321, down: 4194322 };
const PAD = { south: 0, west: 2, up: 11, down: 12, left: 13, right: 14 };

const ACTIONS = {
  move_left: [letter('A'), key(KEY.left), stick(0, -1), button(PAD.left)],
  move_right: [letter('D'), key(KEY.right), stick(0, 1), button(PAD.right)],
  move_forward: [letter('W'), key(KEY.up), stick(1, -1), button(PAD.up)],
  move_back: [letter('S'), key(KEY.down), stick(1, 1), button(PAD.down)],
  jump: [letter(' '), button(PAD.south)],
  use: [letter('E'), key(KEY.enter), button(PAD.west)],
};

/** `project.godot` has no sub-resources. */
const inline = ({ type, fields }: Resource): Value =>
  new Literal(`Object(${type},${JSON.stringify(fields).slice(1, -1)})`);

export const inputSettings = (): Fields =>
  Object.fromEntries(
    Object.entries(ACTIONS).map(([name, events]) => [
      name,
      { deadzone: 0.2, events: events.map(inline) },
    ]),
  );

/** The player's child that brings the actions along into a project that lacks them. */
export function controlsNode(folder: LevelFolder): SceneNode {
  const root = part(folder, 'Controls', 'controls', { actions: ACTIONS });
  return { name: root.name, type: folder.scene('controls', root) };
}
