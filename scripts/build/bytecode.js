// Runs in a process of its own, because it changes how V8 compiles.
import { writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { bytecodeFileOf, compileBundle } from '../../dist/compiled.js';

for (const name of ['commands', 'work']) {
  // V8 would leave each function uncompiled until its first call, and so out of the bytecode.
  setFlagsFromString('--no-lazy');
  const script = compileBundle(name);
  setFlagsFromString('--lazy');
  writeFileSync(bytecodeFileOf(name), script.createCachedData());
}
