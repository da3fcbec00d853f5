// Splices the edits of an exported map into copies of its files.
import {
  type Entry,
  type FlatArea,
  type FlatEntity,
  isSame,
  type Layer,
  type Level,
  mapById,
  Reporter,
} from '@levelport/core';
import type { AreaChanges } from '../../../patch/compare.js';
import type { Pair } from '../../../patch/pair.js';
import type { Patch, PatchContext } from '../../../patch/patcher.js';
import { Frame } from '../level/frame.js';
import { type MapAddress, openTables, readRecords } from '../load-map.js';
import { readGameTables } from '../tables/game-tables.js';
import { Draft, tryOn } from './draft.js';
import { patchJumpPoints } from './jump-points.js';
import { Mobs } from './mobs.js';
import { nextSteps } from './next-steps.js';
import type { Export } from './object-edits.js';
import { checkOrigin, type EntityPair, isObject, pairEntities } from './origin.js';
import { isStatic, patchStatic } from './statics.js';
import { patchTiles } from './tiles.js';

const entitiesOf = ({ areas }: Level) => mapById(areas[0]!.entities as FlatEntity[]);

function kindOf(pair: EntityPair) {
  const entity = (pair.before ?? pair.after)!;
  if (entity.class !== 'light' && !isObject(entity)) return entity.class;
  return isStatic(pair) ? 'static' : 'mob';
}

/** A grid grows to hold what is painted beyond it. */
function takeGrowth(area: Pair<FlatArea>): void {
  const [was, is] = [area.before!.grid, area.after!.grid];
  const { origin, columns, rows } = is;
  if (!isSame(was, is) && isSame({ ...was, origin, columns, rows }, is))
    area.take('grid', 'toGame', 'properties.canvasOrigin');
}

/** Pixels count from the corner of the grid, which a new sector moves. */
function takePixels({ area, layers }: AreaChanges, pairs: readonly EntityPair[]): void {
  for (const pair of pairs) if (pair.after?.properties.tile) pair.take('position');
  const piecesOf = (side: 'before' | 'after', pair: Pair<Layer>) => {
    const layer = pair[side];
    const [left, top] = new Frame((area[side] as FlatArea).grid).pixelAt(0, 0);
    const pieces = layer?.kind === 'images' ? layer.pieces : [];
    return pieces.map((piece) => ({ ...piece, x: piece.x - left, y: piece.y - top }));
  };
  for (const layer of layers)
    if (isSame(piecesOf('before', layer), piecesOf('after', layer))) layer.take('pieces');
}

export async function patchMap(
  address: MapAddress,
  assets: readonly Entry[],
  context: PatchContext,
): Promise<Patch> {
  const { changes, original, edited, exported } = context;
  const area = changes.areas.find((each) => each.area.before && each.area.after?.kind === 'flat');
  if (!area) return { files: [], edits: [], nextSteps: [] };
  const pairs = pairEntities(area, context);
  checkOrigin(context, pairs, (address.onlySector ?? address.folder).location);

  // Whatever is wrong with the files was said when the original was loaded.
  const said = new Reporter();
  const text = await openTables(address, assets, said);
  const { folder, onlySector } = address;
  const name = onlySector ? folder.file('map.prp') && folder.name : original.level.id;
  const records = await readRecords(address, said);
  const draft = await Draft.open(records, await readGameTables(text), name);
  const source: Export = {
    entities: entitiesOf(edited.level),
    unedited: exported && entitiesOf(exported),
    isOld: !area.area.after!.player,
  };

  takeGrowth(area.area as Pair<FlatArea>);
  const ofKind = (kind: string) => pairs.filter((pair) => kindOf(pair) === kind);
  patchTiles(area, context, draft);
  for (const pair of ofKind('static')) tryOn(pair, () => patchStatic(pair, draft, source));
  await new Mobs(ofKind('mob'), draft, source).patch();
  await patchJumpPoints(ofKind('jump_point'), draft, text);
  takePixels(area, pairs);
  const { files, edits } = draft;
  return { files, edits, nextSteps: files.length > 0 ? nextSteps(address, draft) : [] };
}
