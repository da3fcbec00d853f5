import { readdirSync } from 'node:fs';
import { isStale } from './stale.js';

/** Runs each `*.step.js` here whose `output` is older than its `inputs`. */
export async function generateSources() {
  const steps = readdirSync(new URL('.', import.meta.url)).filter((name) =>
    name.endsWith('.step.js'),
  );
  for (const name of steps.sort()) {
    const { output, inputs, generate } = await import(`./${name}`);
    if (isStale(output, [...inputs, `scripts/generate/${name}`])) await generate();
  }
}
