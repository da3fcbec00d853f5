import type { Reporter, TreeFile } from '@levelport/core';
import { readPortWorld } from '@levelport/core/formats/monkey-shines';
import type { Inspection } from '../../importer.js';

export async function inspectPortWorld(file: TreeFile, report: Reporter): Promise<Inspection> {
  const world = readPortWorld(await file.reader(), report);
  const { name, author, bonusScreen, hazards, goodies } = world;
  const screens = world.screens.toSorted((a, b) => a.id - b.id);
  const screenRows = screens.map(({ id, start, background, tiles, sprites }) => ({
    screen: id,
    start: [...start],
    background: `${background.kind} ${background.value}`,
    tiles: tiles.filter(({ sheet }) => sheet !== 'empty').length,
    sprites: sprites.length,
  }));
  const spriteRows = screens.flatMap(({ id, sprites }) =>
    sprites.map(({ box, ...rest }) => ({ screen: id, ...rest, box: [...box.corner, ...box.size] })),
  );
  return {
    format: 'world of the Monkey Shines port',
    facts: { name, author, bonusScreen },
    tables: [
      { title: 'Hazards', rows: hazards.map((hazard, index) => ({ hazard: index, ...hazard })) },
      { title: 'Screens', rows: screenRows },
      { title: 'Sprites', rows: spriteRows },
      { title: 'Goodies', rows: goodies.map((goodie) => ({ ...goodie })) },
    ].filter(({ rows }) => rows.length > 0),
  };
}
