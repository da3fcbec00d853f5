import { kept, type LevelText, type Reporter } from '@levelport/core';
import { parseStrings, readMissionText } from '../../detect/texts.js';
import { readMissionFolder, readQuestValues } from '../../records/settings.js';
import type { LevelObjects, ObjectEntity } from '../object-links.js';
import type { Resources } from '../resources.js';

const DECKS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/** A record of `Logs<deck>` has a mask of 32 bits for each. */
const MESSAGE_KINDS = ['email', 'log'];

/** The objectives, books, logs and e-mails that the level names, where their files are found. */
export async function gatherTexts(
  { entities, tables, inheritance }: LevelObjects,
  resources: Resources,
  report: Reporter,
): Promise<LevelText[]> {
  const files = new Map<string, Promise<Map<string, string>>>();
  const stringsOf = (path: string) =>
    kept(files, path, async () => {
      const file = resources.find(path, ['.str'])?.file;
      return parseStrings(await readMissionText(file, report, 'Its text is left out.'));
    });
  const texts = new Map<string, LevelText>();
  const add = (
    id: string,
    kind: LevelText['kind'],
    parts: (string | undefined)[],
    owner?: ObjectEntity,
  ) => {
    const text =
      texts.get(id)?.text ??
      parts
        .map((part) => part?.trim())
        .filter(Boolean)
        .join('\n\n');
    if (!text) return;
    texts.set(id, { id, kind, text });
    if (owner) owner.texts = [...(owner.texts ?? []), id];
  };

  const loss = 'The objectives are left out.';
  const quest = report.salvage(loss, () => readQuestValues(tables.tags));
  const folder = quest?.size && report.salvage(loss, () => readMissionFolder(tables.tags));
  for (const [key, text] of folder ? await stringsOf(`intrface/${folder}/goals`) : []) {
    const goal = /^text_(\d+)$/.exec(key)?.[1];
    if (!quest?.has(`goal_state_${goal}`)) continue;
    const target = entities.get(quest.get(`goal_target_${goal}`) ?? 0);
    add(`objective-${goal}`, 'objective', [text], target);
  }

  for (const [id, entity] of entities) {
    const book = entity.properties.book?.toLowerCase();
    if (book) {
      const strings = await stringsOf(`books/${book}`);
      const pages: string[] = [];
      while (strings.has(`page_${pages.length}`)) pages.push(strings.get(`page_${pages.length}`)!);
      add(`book-${book}`, 'book', pages, entity);
    }
    for (const deck of DECKS) {
      const masks = inheritance.read(id, `Logs${deck}`, (data) =>
        MESSAGE_KINDS.map(() => data.u32()),
      );
      for (const [index, mask] of masks?.entries() ?? []) {
        const [kind, strings] = [MESSAGE_KINDS[index], await stringsOf(`strings/level0${deck}`)];
        for (let number = 1; number <= 32; number++) {
          if (!(mask & (1 << (number - 1)))) continue;
          const parts = ['name', 'text'].map((part) => strings.get(`${kind}${part}${number}`));
          add(`${kind}-${deck}-${number}`, 'message', parts, entity);
        }
      }
    }
  }
  return [...texts.values()];
}
