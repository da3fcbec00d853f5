import type { Diagnostic } from '@levelport/core';

type Hear = (diagnostic: Diagnostic) => void;

/**
 * Starts a search before its turn, so that its unpacking runs on another core meanwhile. It goes as
 * far as its first find. That and its diagnostics are held until the result is iterated.
 */
export function startEarly<T>(
  search: (hear: Hear) => AsyncGenerator<T>,
  hear: Hear,
): AsyncIterable<T> {
  let held: Diagnostic[] | undefined = [];
  const finds = search((diagnostic) => (held ? held.push(diagnostic) : hear(diagnostic)));
  const first = finds.next();
  // A failure is met in its turn, if that ever comes.
  first.catch(() => {});
  return (async function* () {
    const { done, value } = await first;
    for (const diagnostic of held ?? []) hear(diagnostic);
    held = undefined;
    if (done) return;
    yield value;
    yield* finds;
  })();
}
