// The process that trials run in, so that a hang or a runaway allocation can be seen from outside.
import { judge } from './judge.js';
import { mutate } from './mutations.js';
import { seedAt } from './seeds.js';

const MOST_MEGABYTES = 1024;

process.on('message', async ({ group, seedIndex, mutation }) => {
  const [, seed] = await seedAt(group, seedIndex);
  process.send({ started: true });
  const { files, path } = mutate(seed, mutation);
  try {
    const loaded = await judge(files, path, mutation.export);
    const megabytes = process.resourceUsage().maxRSS / 1024;
    if (megabytes > MOST_MEGABYTES) throw new Error(`Took more than ${MOST_MEGABYTES} MB`);
    process.send({ loaded });
  } catch (error) {
    process.send({ fault: error.stack });
  }
});
