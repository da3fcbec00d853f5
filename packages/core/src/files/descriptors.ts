import { closeSync, openSync } from 'node:fs';

/** A search has this many archives in hand. */
const MOST_OPEN = 4;

/** Oldest first. */
const open = new Map<object, number>();
let isClosingSoon = false;

function closeAllBut(newest: number): void {
  for (const [owner, descriptor] of open) {
    if (open.size <= newest) return;
    open.delete(owner);
    closeSync(descriptor);
  }
}

/**
 * A descriptor to read from at once. An archive is read in many small pieces, and opening it for each
 * would cost more than the reads. It is closed when the event loop next turns, so nobody has to.
 */
export function borrowDescriptor(owner: object, path: string): number {
  const held = open.get(owner);
  if (held !== undefined) return held;
  closeAllBut(MOST_OPEN - 1);
  const descriptor = openSync(path, 'r');
  open.set(owner, descriptor);
  if (!isClosingSoon) {
    isClosingSoon = true;
    setImmediate(() => {
      isClosingSoon = false;
      closeAllBut(0);
    });
  }
  return descriptor;
}
