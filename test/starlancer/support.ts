import { buildMission } from '#test/builders/starlancer/mission.js';
import { load } from '#test/support/levels.js';

/** A loaded level, with ways to get at its parts. */
export function withLookups(loaded) {
  const { level, blobs } = loaded;
  const { entities } = level.areas[0];
  const find = (list, key) => list.find(({ id, name }) => id === key || name === key);
  return {
    ...loaded,
    entities,
    entity: (key) => find(entities, key),
    ofType: (type) => entities.filter(({ id }) => id.startsWith(`${type}-`)),
    script: (key) => find(level.scripts, key),
    text: async (name) => Buffer.from(await blobs.bytes(`attachments/${name}.txt`)).toString(),
  };
}

export async function loadBuilt(plan, options = {}) {
  const mission = buildMission({ ships: [{ name: 'Player' }], ...plan });
  return withLookups(await load({ 'built.dte': mission }, options));
}

/** The statements of a script, without its heading and indentation. */
export const linesOf = ({ text }) =>
  text
    .split('\n')
    .slice(1, -2)
    .map((line) => line.trim());
