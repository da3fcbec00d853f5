// The Download button.
import { commandHint, topNames } from '../messages.js';
import { type Activity, perform, tell, unlessCancelled } from './activity.js';
import type { Card } from './card.js';
import { byId, counted } from './dom.js';
import { chosenFormats } from './formats.js';
import { announce } from './notes.js';
import type { Shelf } from './shelf.js';
import { run } from './workers.js';
import { Download } from './zip.js';

const chosenIn = (cards: Card[]) => cards.filter(({ checkbox }) => checkbox.checked);

const filesOf = (cards: Card[]) => [...new Set(cards.map(({ inputs }) => inputs.files))].flat();

function zipName(cards: Card[]): string {
  const [name, other] = topNames(filesOf(cards));
  return other ? 'levels.zip' : `${name!.replace(/(?<=.)\.\w+$/, '')}-levels.zip`;
}

async function convert(shelf: Shelf, hint: string, { signal, show }: Activity): Promise<void> {
  // Game files that were given a moment ago must count.
  await unlessCancelled(shelf.whenRead, signal);
  const { cards } = shelf;
  const chosen = chosenIn(cards);
  const formats = chosenFormats().map(({ format }) => format);
  // Levels that are left out take their folders too, so that a choice moves no other level.
  const paths = await run(
    'layOut',
    cards.map(({ level }) => level),
    { signal, subject: chosen[0] },
  );
  const folders = new Map(cards.map((card, index) => [card, paths[index]!]));
  const zip = new Download(hint);
  const shared = { signal, onPacked: zip.add };
  let steps = 0;
  const allSteps = chosen.length * formats.length;
  const onStep = (step: string) => show(`${steps + 1} of ${allSteps}: ${step}`, steps++ / allSteps);

  const convertOne = async (card: Card) => {
    const { level, inputs } = card;
    const folder = folders.get(card)!;
    const siblings = Object.fromEntries(
      chosenIn(shelf.siblingsOf(card)).map((other) => [other.level.id, folders.get(other)!]),
    );
    const conversion = { level, folder, siblings, formats };
    const result = await run('convert', conversion, { ...shared, inputs, subject: card, onStep });
    card.showExportNotes(result.notes);
    return { ...result, folder };
  };
  const results = await Promise.all(chosen.map(convertOne));
  shelf.changed();
  announce(
    results.flatMap(({ notes, folder }) =>
      notes
        .filter(({ severity }) => severity === 'error')
        .map((note) => ({ ...note, where: note.where || folder })),
    ),
  );
  const { length } = results.filter(({ hasFiles }) => hasFiles);
  if (length === 0) return tell('Nothing could be converted.');
  if (formats.includes('html')) {
    results.sort((a, b) => (a.folder < b.folder ? -1 : 1));
    await run(
      'gallery',
      results.map(({ card }) => card),
      shared,
    );
  }
  const levels = `${length < chosen.length ? `${length} of ` : ''}${counted(chosen.length, 'level')}`;
  tell(`Downloaded ${await zip.save(zipName(chosen))}: ${levels}, ${counted(zip.count, 'file')}.`);
}

export function setUpConvert(shelf: Shelf): void {
  const button = byId('download');
  let isRunning = false;
  const obstacle = () => {
    if (chosenIn(shelf.cards).length === 0) return 'Choose at least one level.';
    return chosenFormats().length === 0 ? 'Choose at least one format.' : undefined;
  };
  const draw = () => {
    const names = chosenFormats().map(({ name }) => name);
    const levels = counted(chosenIn(shelf.cards).length, 'level');
    // Not `disabled`, which would drop the keyboard's place.
    button.ariaDisabled = String(isRunning || obstacle() !== undefined);
    byId('order').textContent = obstacle() ?? `${levels} as ${names.join(', ')}`;
  };
  shelf.addEventListener('change', draw);
  button.onclick = async () => {
    if (button.ariaDisabled === 'true') return;
    const hint = commandHint(filesOf(chosenIn(shelf.cards)));
    isRunning = true;
    draw();
    tell('');
    await perform({ title: 'Converting', hint }, (activity) => convert(shelf, hint, activity));
    isRunning = false;
    draw();
  };
}
