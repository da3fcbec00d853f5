import { setFlagsFromString } from 'node:v8';

/** Later versions of V8 have a cheaper middle tier, and no such flag. */
let isEager = process.versions.v8.startsWith('11.3.');

/**
 * Node 20 optimises a function as soon as it is warm, on threads that compete with the workers, and
 * for most of an importer that never pays.
 *
 * Call it once the first level is done: a changed flag makes V8 refuse all stored bytecode.
 */
export function optimiseOnlyHotCode(): void {
  if (isEager) setFlagsFromString('--interrupt-budget=1500000');
  isEager = false;
}
