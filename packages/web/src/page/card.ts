import type { Inputs, Listed, Note } from '../messages.js';
import { element, fill } from './dom.js';
import { distinct, noteList, tally } from './notes.js';

/** For the commonest warnings, whose own messages begin with paths or offsets. */
const GISTS: Partial<Record<Note['code'], string>> = {
  'missing-art': 'Some art is missing, and stand-ins take its place.',
  'missing-file': 'A file that it needs is missing.',
  'dangling-reference': 'Something in it refers to what is not there.',
  'cut-off': 'A file is cut off.',
  damaged: 'It is damaged.',
};

/** One level on the page. */
export class Card {
  readonly element: HTMLElement;
  readonly checkbox = element('input', { type: 'checkbox', checked: true });
  readonly opener = element('button', { className: 'picture pending' });
  readonly #title = element('h3');
  readonly #faults = element('div');
  #ownNotes: Note[] = [];
  #exportNotes: Note[] = [];
  #picture = '';

  constructor(
    readonly level: Listed,
    readonly inputs: Inputs,
  ) {
    const { gameTitle, source, id, title } = level;
    const where = source.name.split('/').at(-1) === id ? source.name : `${source.name}/${id}`;
    this.element = element(
      'li',
      { className: 'card' },
      this.opener,
      element('label', {}, this.checkbox, this.#title),
      element('p', { className: 'game' }, gameTitle),
      element('p', { className: 'where', title: source.path }, where),
      this.#faults,
    );
    this.#name(title);
  }

  get title(): string {
    return this.#title.textContent!;
  }

  get notes(): Note[] {
    const all = distinct([...this.#ownNotes, ...this.#exportNotes]);
    return all.filter(({ severity }) => severity !== 'info');
  }

  showPreview({ title, picture, notes }: { title?: string; picture?: Blob; notes: Note[] }): void {
    if (title) this.#name(title);
    this.#picture = picture ? URL.createObjectURL(picture) : '';
    this.#face(
      picture ? element('img', { src: this.#picture, alt: '', draggable: false }) : 'No picture',
    );
    this.#ownNotes = notes;
    this.#drawNotes();
  }

  showUndrawn(): void {
    this.#face('Not drawn or checked');
  }

  showExportNotes(notes: Note[]): void {
    this.#exportNotes = notes;
    this.#drawNotes();
  }

  remove(): void {
    URL.revokeObjectURL(this.#picture);
    this.element.remove();
  }

  #face(face: Node | string): void {
    this.opener.classList.remove('pending');
    fill(this.opener, face, element('span', { className: 'open' }, 'Open'));
  }

  #name(title: string): void {
    this.#title.textContent = title || this.level.id;
    this.opener.ariaLabel = `Open ${this.title} in the viewer`;
  }

  #drawNotes(): void {
    const { notes } = this;
    const [first] = notes;
    fill(
      this.#faults,
      first &&
        element(
          'details',
          { className: first.severity },
          element(
            'summary',
            {},
            tally(notes),
            element('span', {}, GISTS[first.code] ?? first.message),
          ),
          noteList(notes),
        ),
    );
  }
}
