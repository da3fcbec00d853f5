// Work that takes time: the bar that shows it, and the button that cancels it.
import { byId } from './dom.js';
import { announce, noteOf } from './notes.js';

/** A browser ends a whole tab that takes too much memory, so the reason is left here beforehand. */
const UNFINISHED = 'levelport-unfinished';

export interface Activity {
  signal: AbortSignal;
  /** Says how far it is. Without a share, the bar only moves. */
  show(step: string, share?: number): void;
}

interface Running {
  title: string;
  hint: string;
  isBackground?: boolean;
  step?: string;
  share?: number;
  stop: AbortController;
}

const running = new Set<Running>();

const foremost = () => [...running].findLast((one) => !one.isBackground) ?? [...running][0];

/** Storage may be switched off, and is only a courtesy. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch {}
}

function draw(): void {
  const shown = foremost();
  if (!shown && document.activeElement === byId('cancel')) {
    byId('download').focus();
    if (document.activeElement === byId('cancel')) byId('main').focus({ preventScroll: true });
  }
  byId('activity').hidden = !shown;
  byId('doing').textContent = shown?.title ?? '';
  byId('step').textContent = shown?.step ?? '';
  if (shown?.share === undefined) byId('progress').removeAttribute('value');
  else byId<HTMLProgressElement>('progress').value = shown.share;
  withStorage((storage) => storage.setItem(UNFINISHED, shown?.hint ?? ''));
}

export const tell = (status: string) => byId('status').replaceChildren(status);

/** Does `work` in sight of the user, who hears of its failure. */
export async function perform(
  about: Pick<Running, 'title' | 'hint' | 'isBackground'> & { stop?: AbortController },
  work: (activity: Activity) => Promise<void>,
): Promise<void> {
  const entry: Running = { stop: new AbortController(), ...about };
  const { signal } = entry.stop;
  const show = (step: string, share = entry.share) => {
    Object.assign(entry, { step, share });
    draw();
  };
  running.add(entry);
  draw();
  try {
    await work({ signal, show });
  } catch (error) {
    if (!signal.aborted) announce([noteOf(error)]);
    entry.stop.abort();
  }
  running.delete(entry);
  draw();
}

/** Waits for other work, which goes on if this is cancelled. */
export function unlessCancelled(other: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    other.then(resolve, reject);
  });
}

export function cancelAll(): void {
  for (const { stop } of running) stop.abort();
}

export function setUpActivity(): void {
  byId('cancel').onclick = () => {
    foremost()?.stop.abort();
    tell('Cancelled.');
  };
  addEventListener('pagehide', () => withStorage((storage) => storage.removeItem(UNFINISHED)));
  withStorage((storage) => {
    const hint = storage.getItem(UNFINISHED);
    const message = 'The browser ended this page while it worked, most likely for want of memory.';
    if (hint) announce([{ severity: 'error', code: 'out-of-memory', message, hint }]);
    storage.removeItem(UNFINISHED);
  });
}
