import { type Collision, listSome, type Reporter, type Tile } from '@levelport/core';
import { GROUND } from '@levelport/core/formats/monkey-shines';
import type { GameSheets } from './sheets.js';

const outlineOf = (collision: Collision[] = []) =>
  JSON.stringify(
    collision.map(({ position, shape, rotationDegrees = 0, class: kind }) => [
      position,
      shape?.kind === 'rectangle' && [shape.width, shape.height],
      rotationDegrees,
      kind,
    ]),
  );

const isEdited = (tile: Tile, usual: ReturnType<typeof GROUND.solids>) =>
  tile.class !== usual.class ||
  outlineOf(tile.collision) !== outlineOf(usual.collision) ||
  Object.entries(tile.properties).some(([name, value]) => value !== usual.properties[name]);

export function reportEditedGround(sheets: GameSheets, report: Reporter): void {
  const edited = (Object.keys(GROUND) as (keyof typeof GROUND)[]).flatMap((name) =>
    sheets
      .entriesOf(name)
      .flatMap((frames, index) => frames.filter((tile) => isEdited(tile, GROUND[name](index))))
      .map(({ id }) => `${name}:${id}`),
  );
  if (edited.length === 0) return;
  report.warn(
    'not-exported',
    `In the port a tile acts by its sheet, so your edit of the class, shape or properties of ${listSome(edited)} is left out.`,
    {},
    'Paint with a tile of the sheet that acts as you want, such as scenery.',
  );
}
