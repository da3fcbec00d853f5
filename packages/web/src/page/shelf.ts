// The levels on the page, and the files that they come from.
import type { FormatName, Game } from 'levelport';
import { commandHint, type GivenFile, type Inputs, type Note, topNames } from '../messages.js';
import { type Activity, cancelAll, perform, tell } from './activity.js';
import { Card } from './card.js';
import { counted, nameSome } from './dom.js';
import { announce, noteOf } from './notes.js';
import { retireIdle, run } from './workers.js';

interface Drop {
  files: GivenFile[];
  cards: Card[];
  previews?: AbortController;
}

const signatureOf = (files: readonly GivenFile[]) =>
  files.map(({ name, bytes }) => `${name} ${bytes.size}`).join();

function nothingFound(files: readonly GivenFile[]): Note {
  const message = `No level was found in ${nameSome(topNames(files))}.`;
  const hint = 'Try the whole download, or the folder it unpacks to.';
  return { severity: 'error', code: 'no-level', message, hint };
}

export class Shelf extends EventTarget {
  /** What the user has given for each game, as with `--assets`. */
  readonly gameFiles: Map<Game, GivenFile[]> = new Map();
  preset: readonly FormatName[] = [];
  #drops: Drop[] = [];
  readonly #drawn = new WeakSet<Card>();

  get cards(): Card[] {
    return this.#drops.flatMap(({ cards }) => cards);
  }

  siblingsOf({ inputs, level }: Card): Card[] {
    const isSibling = (other: Card) =>
      other.inputs === inputs && other.level.source.path === level.source.path;
    return this.cards.filter(isSibling);
  }

  changed(): void {
    this.dispatchEvent(new Event('change'));
  }

  async add(files: GivenFile[]): Promise<void> {
    const drop: Drop = { files, cards: [] };
    this.#drops.push(drop);
    await this.#reading(files, async (activity) => {
      const { cards, notes } = await this.#search({ files, assets: [] }, activity);
      const isExplained = cards.length > 0 || notes.some(({ severity }) => severity === 'error');
      announce(isExplained ? notes : [...notes, nothingFound(files)]);
      const signature = signatureOf(files);
      this.#remove((other) => other.cards.length > 0 && signatureOf(other.files) === signature);
      drop.cards = cards;
      for (const game of this.gameFiles.keys()) await this.#searchAgain(drop, game, activity);
      tell(`Found ${counted(cards.length, 'level')} in ${nameSome(topNames(files))}.`);
    });
    if (drop.cards.length === 0) this.#remove((other) => other === drop);
    else void this.#preview(drop);
    this.changed();
  }

  async setGameFiles(game: Game, files: GivenFile[] | undefined): Promise<void> {
    const drops = this.#drops.filter(({ cards }) => cards.some(({ level }) => level.game === game));
    const before = this.gameFiles.get(game);
    const set = (to?: GivenFile[]) =>
      to ? this.gameFiles.set(game, to) : this.gameFiles.delete(game);
    set(files);
    await this.#reading(files ?? before!, async (activity) => {
      try {
        for (const drop of drops) await this.#searchAgain(drop, game, activity);
      } catch (error) {
        set(before);
        throw error;
      }
    });
    for (const drop of drops) void this.#preview(drop);
    this.changed();
  }

  clear(): void {
    cancelAll();
    retireIdle();
    this.#remove(() => true);
    this.gameFiles.clear();
    this.changed();
  }

  #remove(isGone: (drop: Drop) => boolean): void {
    for (const { cards, previews } of this.#drops.filter(isGone)) {
      previews?.abort();
      for (const card of cards) card.remove();
    }
    this.#drops = this.#drops.filter((drop) => !isGone(drop));
  }

  #reading(files: GivenFile[], work: (activity: Activity) => Promise<void>): Promise<void> {
    return perform(
      { title: `Reading ${nameSome(topNames(files))}`, hint: commandHint(files) },
      work,
    );
  }

  async #search(inputs: Inputs, { signal, show }: Activity) {
    const { levels, notes, preset } = await run('list', undefined, {
      inputs,
      signal,
      onStep: show,
    });
    this.preset = preset;
    return { cards: levels.map((level) => new Card(level, inputs)), notes };
  }

  /** A game's own files can also name its levels. */
  async #searchAgain(drop: Drop, game: Game, activity: Activity): Promise<void> {
    const isOfGame = ({ level }: Card) => level.game === game;
    const old = drop.cards.filter(isOfGame);
    if (old.length === 0) return;
    const assets = this.gameFiles.get(game) ?? [];
    const { cards, notes } = await this.#search({ files: drop.files, assets }, activity);
    const given = topNames(assets);
    announce(notes.filter(({ where }) => given.some((name) => where?.startsWith(name))));
    const fresh = cards.filter(isOfGame);
    if (fresh.length === 0) return announce(notes);
    for (const [index, card] of fresh.entries())
      card.checkbox.checked = old[index]?.checkbox.checked ?? true;
    drop.cards = drop.cards.flatMap((card) =>
      card === old[0] ? fresh : isOfGame(card) ? [] : card,
    );
    for (const card of old) card.remove();
  }

  async #preview(drop: Drop): Promise<void> {
    drop.previews?.abort();
    const stop = new AbortController();
    drop.previews = stop;
    const cards = drop.cards.filter((card) => !this.#drawn.has(card));
    const about = {
      title: 'Drawing the levels',
      hint: commandHint(drop.files),
      isBackground: true,
    };
    await perform({ ...about, stop }, async ({ signal, show }) => {
      let done = 0;
      const draw = async (card: Card) => {
        const { level, inputs } = card;
        const circumstances = { inputs, signal, subject: card, isBackground: true };
        const preview = await run('preview', level, circumstances).catch((error) => {
          signal.throwIfAborted();
          return { notes: [noteOf(error)] };
        });
        card.showPreview(preview);
        this.#drawn.add(card);
        show(`${++done} of ${cards.length}`, done / cards.length);
        this.changed();
      };
      await Promise.all(cards.map(draw));
    });
    if (drop.previews !== stop) return;
    for (const card of cards) if (!this.#drawn.has(card)) card.showPreview({ notes: [] });
  }
}
