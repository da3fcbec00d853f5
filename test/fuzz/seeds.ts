import { readdirSync } from 'node:fs';

/** The groups of seeds: each file in `seeds/` builds small inputs that reach one family of parsers. */
export const seedGroups = () =>
  readdirSync(new URL('./seeds', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));

const built = new Map();

/** A group's seeds, as `[name, { path: contents }]`. */
function seedsOf(group) {
  if (!built.has(group))
    built.set(
      group,
      import(`./seeds/${group}.js`).then(async (module) => Object.entries(await module.default())),
    );
  return built.get(group);
}

/** The index goes round, so that whoever picks one need not build the seeds to count them. */
export async function seedAt(group, index) {
  const seeds = await seedsOf(group);
  return seeds[index % seeds.length];
}
