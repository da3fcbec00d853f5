import {
  cutAtNul,
  decodeAs,
  decodeLatin1,
  detectEncoding,
  encodeAs,
  extensionOf,
  isSame,
  type SpatialArea,
  type SpatialEntity,
  withoutExtension,
} from '@levelport/core';
import type { Pair } from '../../../patch/pair.js';
import type { Patch, PatchContext } from '../../../patch/patcher.js';
import type { MapFile } from '../bsp/map-file.js';
import { openMapFile } from '../bsp/open-map.js';
import { FORMATS } from '../bsp/signatures.js';
import { areSameKeys } from '../edits/keys.js';
import type { GameFiles } from '../game/game-files.js';
import type { FoundMap } from '../game/maps.js';
import { type Block, decodeEntityLump } from '../text/blocks.js';
import { isAscii } from '../text/spelling.js';
import { staleThings, warnOfSurprises } from './advice.js';
import { mendBotFile } from './bots.js';
import { type Change, changesOf, editsOf } from './changes.js';
import { deliver } from './delivery.js';
import { faultOf, faultsOfWhole } from './faults.js';
import { forgiveFirstRelease, isOfFirstRelease } from './first-release.js';
import { checkGeometry } from './geometry.js';
import { type Cut, EntityText } from './splice.js';

const UNCHANGED: Patch = { files: [], edits: [], nextSteps: [] };

async function encodingOf(map: MapFile): Promise<string> {
  const bytes = cutAtNul(map.lump('entities').reader.data);
  return map.encoding ?? (isAscii(decodeLatin1(bytes)) ? 'utf-8' : await detectEncoding(bytes));
}

/** A new entity follows the one that it follows in the edited level, but never precedes the world. */
function cutsOf(changes: readonly Change[], text: EntityText, blocks: Map<unknown, Block>): Cut[] {
  let [last] = blocks.values();
  return changes.flatMap(({ pair, keys, changed }) => {
    const block = blocks.get(pair.before);
    if (!block) return text.add(last!, pairsOf(pair.after!, keys!));
    last = block;
    return !keys ? text.delete(block) : changed.length > 0 ? text.change(block, keys) : [];
  });
}

/** In the spelling and order that it was read in, if its keys are still those. */
function pairsOf({ original }: SpatialEntity, keys: Map<string, string>): [string, string][] {
  const pairs = (Array.isArray(original?.pairs) ? original.pairs : []).map(
    (pair) => [0, 1].map((at) => `${Object(pair)[at]}`) as [string, string],
  );
  const values = new Map(pairs.map(([key, value]) => [key.toLowerCase(), value]));
  const isCurrent = areSameKeys(values, keys) && !pairs.flat().some((text) => text.includes('"'));
  return isCurrent ? pairs : [...keys];
}

export async function patchMap(
  found: FoundMap,
  files: GameFiles,
  context: PatchContext,
): Promise<Patch> {
  const { original, edited, exported, report } = context;
  const area = context.changes.areas.find((each) => each.area.before && each.area.after);
  if (!area || edited.level.areas[0]?.kind !== 'spatial') return UNCHANGED;
  const shifts = await checkGeometry(context, area.area as Pair<SpatialArea>, found.file.location);
  if (isOfFirstRelease(context)) forgiveFirstRelease(context);
  const pairs = area.entities as Pair<SpatialEntity>[];
  const { changes, texts } = await changesOf(pairs, context, shifts);
  if (isSame(texts, edited.level.texts ?? [])) context.changes.level.take('texts');
  // It is read from the packs that were converted with the map.
  if (exported && isSame(exported.properties.arena, edited.level.properties.arena))
    context.changes.level.take('properties.arena');
  const done = changes.filter(
    ({ changed, pair }) => changed.length > 0 || !(pair.before && pair.after),
  );
  // These are the models and sounds of whichever entities there are.
  if (done.length > 0) context.changes.level.take('models', 'materials', 'attachments');
  if (done.some(({ changed }) => changed.includes('gravity'))) area.area.take('player');

  const map = await openMapFile(found.file);
  const encoding = await encodingOf(map);
  const facts = {
    modelCount: map.lump('models').count || Infinity,
    isQuake3: FORMATS[map.format][0] === 'quake3',
    canSpell: (text: string) => decodeAs(encodeAs(text, encoding), encoding) === text,
  };
  const faults = changes.flatMap((change) => {
    const fault = faultOf(change, facts);
    return fault ? [[change, fault] as const] : [];
  });
  faults.push(...faultsOfWhole(changes, facts));
  for (const [{ pair }, fault] of faults) pair.refuse(...fault);
  if (faults.length > 0) return UNCHANGED;
  await warnOfSurprises(changes, original, report);
  if (done.length === 0) return UNCHANGED;

  const blocks = await decodeEntityLump(map.lump('entities').reader, map.encoding);
  const byEntity = new Map(
    original.level.areas[0]!.entities.map((entity, at) => [entity, blocks[at]!]),
  );
  const text = new EntityText(map, (words) => decodeLatin1(encodeAs(words, encoding)));
  const patched = text.spliced(cutsOf(changes, text, byEntity));

  const mapPath = `maps/${found.name}${extensionOf(found.file.name)}`;
  const botPath = `maps/${found.name}.aas`;
  const beside = found.file.parent.file(`${withoutExtension(found.file.name)}.aas`);
  const candidates = [beside ?? [], await files.everyFile(botPath, context.assets)].flat();
  const bots = await mendBotFile(candidates, map.reader.data, patched, report);
  const { files: made, step } = deliver(found, {
    [mapPath]: patched,
    ...(bots && { [botPath]: bots }),
  });

  const nextSteps = [step];
  if (map.reader.length !== found.file.size)
    nextSteps.push('The map was packed with Zstandard, and is written unpacked.');
  if (candidates.length === 0 && map.format === 'IBSP 46')
    nextSteps.push(
      `No ${botPath} was found. If the game has one, give its folder with --assets: else bots will not play the patched map.`,
    );
  nextSteps.push(...staleThings(done, bots !== undefined));
  return {
    files: made,
    edits: done.flatMap((change) => editsOf(change, made[0]!.path)),
    nextSteps,
  };
}
