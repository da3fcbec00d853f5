// The levels on the page, and the files that they come from.
import type { FormatName, Game } from 'levelport';
import {
  addedTo,
  commandHint,
  type GivenFile,
  type Inputs,
  type Listed,
  type Note,
  topNames,
} from '../messages.js';
import { type Activity, cancelAll, perform, tell, unlessCancelled } from './activity.js';
import { Card } from './card.js';
import { counted, nameSome } from './dom.js';
import { announce, noteOf } from './notes.js';
import { retireIdle, run } from './workers.js';

interface Drop {
  files: GivenFile[];
  cards: Card[];
  previews?: AbortController;
}

/** Tells the same files given again from others of their names. A sample has no date. */
const signatureOf = (files: readonly GivenFile[]) =>
  files.map(({ name, bytes }) => `${name} ${bytes.size} ${(bytes as File).lastModified}`).join();

const isSameLevel = (a: Listed, b: Listed) =>
  a.game === b.game && a.source.path === b.source.path && a.id === b.id;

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
  #lastReading = Promise.resolve();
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

  /** Settles once all that was given so far is on the shelf, or has failed. */
  get whenRead(): Promise<void> {
    return this.#lastReading;
  }

  /** Whether some cards have neither picture nor warnings, as their drawing was cancelled. */
  get hasUndrawn(): boolean {
    return this.#drops.some(
      ({ cards, previews }) =>
        previews?.signal.aborted && !cards.every((card) => this.#drawn.has(card)),
    );
  }

  add(files: GivenFile[]): Promise<void> {
    return this.#read(files, async (activity) => {
      let { cards, notes } = await this.#search({ files, assets: [] }, activity);
      const isExplained = cards.length > 0 || notes.some(({ severity }) => severity === 'error');
      announce(isExplained ? notes : [...notes, nothingFound(files)]);
      for (const [game, assets] of this.gameFiles)
        cards = await this.#searchAgain(cards, game, { files, assets }, activity);
      const signature = signatureOf(files);
      this.#remove((other) => signatureOf(other.files) === signature);
      tell(`Found ${counted(cards.length, 'level')} in ${nameSome(topNames(files))}.`);
      if (cards.length === 0) return;
      const drop = { files, cards };
      this.#drops.push(drop);
      void this.#preview(drop);
    });
  }

  /** Adds to a game's files, or without any removes them. If it is cancelled, no level has changed. */
  setGameFiles(game: Game, more?: GivenFile[]): Promise<void> {
    const earlier = () => this.gameFiles.get(game) ?? [];
    return this.#read(more ?? earlier(), async (activity) => {
      const assets = more ? addedTo(earlier(), more) : [];
      const fresh = new Map<Drop, Card[]>();
      for (const drop of this.#drops) {
        const inputs = { files: drop.files, assets };
        fresh.set(drop, await this.#searchAgain(drop.cards, game, inputs, activity));
      }
      if (assets.length > 0) this.gameFiles.set(game, assets);
      else this.gameFiles.delete(game);
      for (const [drop, cards] of fresh) {
        if (cards === drop.cards) continue;
        for (const old of drop.cards.filter((card) => !cards.includes(card))) {
          const heir = cards.find(({ level }) => isSameLevel(level, old.level));
          if (heir) heir.checkbox.checked = old.checkbox.checked;
          old.remove();
        }
        drop.cards = cards;
        void this.#preview(drop);
      }
    });
  }

  drawTheRest(): void {
    for (const drop of this.#drops) if (drop.previews?.signal.aborted) void this.#preview(drop);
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

  /** One at a time, as each builds on the cards and the game files that the last one left. */
  #read(files: GivenFile[], work: (activity: Activity) => Promise<void>): Promise<void> {
    const earlier = this.#lastReading;
    const about = { title: `Reading ${nameSome(topNames(files))}`, hint: commandHint(files) };
    const reading = perform(about, async (activity) => {
      await unlessCancelled(earlier, activity.signal);
      await work(activity);
      this.changed();
    });
    this.#lastReading = earlier.then(() => reading);
    return reading;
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

  /** The cards, with new ones for those of one game. Its own files can also name its levels. */
  async #searchAgain(old: Card[], game: Game, inputs: Inputs, activity: Activity): Promise<Card[]> {
    const isOfGame = ({ level }: Card) => level.game === game;
    const first = old.find(isOfGame);
    if (!first) return old;
    const { cards, notes } = await this.#search(inputs, activity);
    const fresh = cards.filter(isOfGame);
    const given = topNames(inputs.assets);
    const isOfAssets = ({ where }: Note) => given.some((name) => where?.startsWith(name));
    announce(fresh.length > 0 ? notes.filter(isOfAssets) : notes);
    if (fresh.length === 0) return old;
    return old.flatMap((card) => (card === first ? fresh : isOfGame(card) ? [] : card));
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
    for (const card of cards) if (!this.#drawn.has(card)) card.showUndrawn();
    this.changed();
  }
}
