import type { Note } from '../messages.js';
import { byId, counted, element } from './dom.js';
import { Failure } from './workers.js';

const MOST_SHOWN = 200;
const GRAVEST_FIRST = ['error', 'warning', 'info'] as const;

export function noteOf(error: unknown): Note {
  if (error instanceof Failure) return error.note;
  return { severity: 'error', code: 'internal-error', message: String(Object(error).message) };
}

export function distinct(notes: readonly Note[]): Note[] {
  const all = [...new Map(notes.map((note) => [`${note.where} ${note.message}`, note])).values()];
  return GRAVEST_FIRST.flatMap((wanted) => all.filter(({ severity }) => severity === wanted));
}

/** What stands between backticks is set as code. */
export const withCode = (text: string) =>
  text.split('`').map((part, index) => (index % 2 ? element('code', {}, part) : part));

function noteItem({ severity, where, message, hint }: Note) {
  return element(
    'li',
    { className: `note ${severity}` },
    where && element('span', { className: 'where' }, where),
    element('span', { className: 'message' }, message),
    hint && element('span', { className: 'hint' }, ...withCode(hint)),
  );
}

export function noteList(notes: readonly Note[]) {
  const rest = notes.length - MOST_SHOWN;
  return element(
    'ul',
    { className: 'notes' },
    ...notes.slice(0, MOST_SHOWN).map(noteItem),
    rest > 0 && element('li', { className: 'muted' }, `and ${rest} more`),
  );
}

export function tally(notes: readonly Note[]): string {
  return GRAVEST_FIRST.flatMap((severity) => {
    const { length } = notes.filter((note) => note.severity === severity);
    return length > 0 ? counted(length, severity === 'info' ? 'note' : severity) : [];
  }).join(', ');
}

/** The first few in sight, and the rest folded away. */
export function foldedNotes(notes: readonly Note[], shown: number) {
  const rest = notes.slice(shown);
  const label = shown > 0 ? `Also ${tally(rest)}` : tally(rest);
  return [
    shown > 0 && noteList(notes.slice(0, shown)),
    rest.length > 0 && element('details', {}, element('summary', {}, label), noteList(rest)),
  ];
}

/** Puts what belongs to no level at the top of the page, until it is dismissed. */
export function announce(said: readonly Note[]): void {
  const notes = distinct(said);
  if (notes.length === 0) return;
  const shown = Math.min(3, notes.filter(({ severity }) => severity !== 'info').length);
  const dismiss = () => {
    notice.remove();
    byId('main').focus({ preventScroll: true });
  };
  const notice = element(
    'div',
    { className: `notice ${notes[0]!.severity}` },
    element('div', {}, ...foldedNotes(notes, shown)),
    element('button', { className: 'quiet', ariaLabel: 'Dismiss', onclick: dismiss }, '✕'),
  );
  byId('notices').prepend(notice);
  if (shown > 0) notice.scrollIntoView({ block: 'nearest' });
}
