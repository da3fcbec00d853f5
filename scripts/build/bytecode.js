// Runs in a process of its own, because it changes how V8 compiles.
import { readdirSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { bytecodeFileOf, compileChunk } from '../../dist/chunks.js';

for (const chunk of readdirSync(new URL('../../dist/command', import.meta.url))) {
  // V8 would leave each function uncompiled until its first call, and so out of the bytecode.
  setFlagsFromString('--no-lazy');
  const script = compileChunk(chunk);
  setFlagsFromString('--lazy');
  writeFileSync(bytecodeFileOf(chunk), script.createCachedData());
}
