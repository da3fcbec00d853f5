import type { FormatName, Game } from 'levelport';
import { byId, element } from './dom.js';
import type { Shelf } from './shelf.js';

/** Each format by what it is for. */
const PURPOSES: Record<FormatName, { name: string; about: string; only?: Game }> = {
  tiled: { name: 'Tiled', about: 'Maps to edit, with their tilesets' },
  godot: { name: 'Godot', about: 'A project to open and play' },
  gltf: { name: 'Blender', about: 'glTF models, of 3D levels only' },
  png: { name: 'Pictures', about: 'Full-size maps and floor plans' },
  json: { name: 'JSON', about: 'The whole level, for your own code' },
  'monkey-shines-port': {
    name: 'Monkey Shines port',
    about: 'A world for the Java port',
    only: 'monkey-shines',
  },
  html: { name: 'Web pages', about: 'The viewer, to keep or publish' },
  tmj: { name: 'Tiled as JSON', about: 'For engines such as Phaser' },
};

const choices = Object.entries(PURPOSES).map(([format, { name, about, only }]) => {
  const checkbox = element('input', { type: 'checkbox', value: format });
  const words = element('span', {}, element('strong', {}, name), element('small', {}, about));
  return {
    format: format as FormatName,
    name,
    only,
    checkbox,
    row: element('label', {}, checkbox, words),
  };
});

export const chosenFormats = (): { format: FormatName; name: string; only?: Game }[] =>
  choices.filter(({ checkbox, row }) => checkbox.checked && !row.hidden);

export function setUpFormats(shelf: Shelf): void {
  byId('formats').append(...choices.map(({ row }) => row));
  shelf.addEventListener('change', () => {
    const games = shelf.cards.map(({ level }) => level.game);
    for (const { format, only, checkbox, row } of choices) {
      checkbox.defaultChecked = shelf.preset.includes(format);
      row.hidden = only !== undefined && !games.includes(only);
    }
  });
}
