import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Case, Figure } from './figure.js';

function describe({ name, value, unit, atLeast, atMost, detail }: Figure): string {
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const target = atLeast
    ? `at least ${atLeast}`
    : atMost
      ? `at most ${+atMost.toFixed(2)}`
      : undefined;
  const amount = `${value.toFixed(unit === 'MB' ? 0 : 2)} ${unit}`;
  const notes = [target, detail].filter(Boolean).join('; ');
  return `  ${met ? 'ok  ' : 'MISS'} ${amount.padStart(8)}  ${name}${notes && ` (${notes})`}`;
}

const wanted = process.argv.slice(2);
const names = readdirSync(new URL('./cases', import.meta.url))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.slice(0, -'.ts'.length))
  .filter((name) => wanted.length === 0 || wanted.includes(name));

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(name);
  const measure: Case = (await import(`./cases/${name}.js`)).default;
  const scratch = mkdtempSync(join(tmpdir(), 'levelport-bench-'));
  const skip = (reason: string) => console.log(`  skipped: ${reason}`);
  try {
    for await (const figure of measure({ scratch, skip })) console.log(describe(figure));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
