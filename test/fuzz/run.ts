// npm run fuzz -- [--seconds 1200 | --trials 40] [--only quake3] [--seed 7] [--replay <folder>]
import { type ChildProcess, fork } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { mutate, mutation } from './mutations.js';
import { seedAt, seedGroups } from './seeds.js';

const HANG_SECONDS = 30;
const TRIALS_PER_TURN = 10;

const { values: flags } = parseArgs({
  options: {
    seconds: { type: 'string', default: '1200' },
    trials: { type: 'string' },
    only: { type: 'string', multiple: true },
    seed: { type: 'string', default: `${Date.now() % 1e6}` },
    replay: { type: 'string' },
    keep: { type: 'string', default: 'out/fuzz' },
  },
});

let subject: ChildProcess | undefined;

/** Gives `{ loaded }` or `{ fault }`. After a fault, the next trial gets a fresh process. */
function runTrial(trial) {
  subject ??= fork(new URL('./subject.ts', import.meta.url), {
    execArgv: [...process.execArgv, '--max-old-space-size=900'],
  });
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout;
    const settle = (result) => {
      clearTimeout(timer);
      subject.removeAllListeners();
      if (result.fault) {
        subject.kill('SIGKILL');
        subject = undefined;
      }
      resolve(result);
    };
    subject.on('exit', (code, signal) => settle({ fault: `Crashed with ${signal ?? code}` }));
    subject.on('message', (result) => {
      if (result.started)
        timer = setTimeout(() => settle({ fault: `Hung on ${trial.group}` }), HANG_SECONDS * 1000);
      else settle(result);
    });
    subject.send(trial);
  });
}

const faults = new Set();

/** Keeps the first input of each kind of fault, which is told by where it was thrown. */
async function keep(trial, fault) {
  const [message, ...frames] = fault.split('\n');
  const kind =
    frames.find((frame) => frame.includes('/packages/')) ?? message.replace(/"[^"]*"|\d+/g, '');
  if (faults.has(kind)) return;
  faults.add(kind);
  const [name, seed] = await seedAt(trial.group, trial.seedIndex);
  const { files, path } = mutate(seed, trial.mutation);
  const folder = flags.replay ?? join(flags.keep, `${trial.group}-${flags.seed}-${faults.size}`);
  for (const [file, contents] of Object.entries({
    ...files,
    '../trial.json': JSON.stringify(trial),
  })) {
    mkdirSync(dirname(join(folder, 'input', file)), { recursive: true });
    writeFileSync(join(folder, 'input', file), contents);
  }
  console.log(
    `FAULT in ${path} of "${name}", kept in ${folder}\n${[message, ...frames.slice(0, 5)].join('\n')}`,
  );
}

async function* trials() {
  if (flags.replay) return yield JSON.parse(readFileSync(join(flags.replay, 'trial.json'), 'utf8'));
  const isOver = (turn) =>
    flags.trials
      ? turn * TRIALS_PER_TURN >= Number(flags.trials)
      : performance.now() > 1000 * Number(flags.seconds);
  for (let turn = 0, count = 0; !isOver(turn); turn++) {
    for (const group of flags.only ?? seedGroups()) {
      const sample = fc.sample(mutation, {
        seed: Number(flags.seed) * 2 ** 12 + count++,
        numRuns: TRIALS_PER_TURN,
      });
      yield* sample.map((one, index) => ({
        group,
        seedIndex: turn * TRIALS_PER_TURN + index,
        mutation: one,
      }));
    }
  }
}

const tally = {};
for await (const trial of trials()) {
  const { loaded, fault } = await runTrial(trial);
  tally[trial.group] ??= { trials: 0, loaded: 0, faults: 0 };
  tally[trial.group].trials++;
  if (loaded) tally[trial.group].loaded++;
  if (fault) tally[trial.group].faults++;
  if (fault) await keep(trial, fault);
}
subject?.kill();
console.table(tally);
console.log(
  `Seed ${flags.seed}: ${faults.size} kinds of fault in ${Math.round(performance.now() / 1000)} s.`,
);
process.exitCode = faults.size > 0 ? 1 : 0;
