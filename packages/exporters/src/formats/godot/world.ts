import { inputSettings } from './controls.js';
import { type SceneNode, settingsText } from './text/documents.js';
import type { Fields } from './text/values.js';

/** What the areas of a level become. */
export interface World {
  /** The kind of node that holds the areas. */
  type: 'Node2D' | 'Node3D';
  areas: SceneNode[];
  /** The root of `player.tscn`: a body in the group `player`, or a free camera. */
  player: SceneNode;
  /** Those of its instance in the main scene, such as where it starts. */
  start: SceneNode['fields'];
  settings: Settings;
}

/** The sections of `project.godot` that depend on the kind of level. */
type Settings = {
  [section in 'display' | 'importer_defaults' | 'layer_names' | 'physics' | 'rendering']?: Fields;
};

export function projectFile(title: string, mainScene: string, settings: Settings): string {
  return `config_version=5\n\n${settingsText({
    application: { 'config/name': title, 'run/main_scene': `res://${mainScene}` },
    input: inputSettings(),
    ...settings,
  })}`;
}
