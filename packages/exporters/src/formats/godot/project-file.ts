import { inputSettings } from './controls.js';
import { settingsText } from './text/documents.js';
import type { Fields } from './text/values.js';

/** The sections of `project.godot` that depend on the kind of level. */
export type Settings = {
  [section in 'display' | 'importer_defaults' | 'layer_names' | 'physics' | 'rendering']?: Fields;
};

export function projectFile(title: string, mainScene: string, settings: Settings): string {
  return `config_version=5\n\n${settingsText({
    application: { 'config/name': title, 'run/main_scene': `res://${mainScene}` },
    input: inputSettings(),
    ...settings,
  })}`;
}
