import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 optimises a function as soon as it is warm, on threads that compete with the workers, and
 * most of an importer has finished by the time that pays. Loops over pixels still get there at once.
 * Later versions of V8 have a cheaper middle tier, and no such flag.
 *
 * Call it only once no more threads will start: a changed flag makes V8 refuse all stored bytecode.
 */
export function optimiseOnlyHotCode(): void {
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=1500000');
}
