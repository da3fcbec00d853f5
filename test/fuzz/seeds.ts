import { readdirSync } from 'node:fs';

/** The groups of seeds: each file in `seeds/` builds small inputs that reach one family of parsers. */
export const seedGroups = () =>
  readdirSync(new URL('./seeds', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));

const built = new Map();

/** A group's seeds, as `[name, { path: contents }]`. */
export function seedsOf(group) {
  if (!built.has(group))
    built.set(
      group,
      import(`./seeds/${group}.js`).then(async (module) => Object.entries(await module.default())),
    );
  return built.get(group);
}
