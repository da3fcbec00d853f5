import { attempt, LevelportError, type Reporter } from '@levelport/core';
import type { Resource } from '../../../containers/mac/resource-fork.js';
import type { LevelParts, LoadContext } from '../../../importer.js';
import { Digest } from '../../../shared/digest.js';
import { buildLevel } from '../level/build-level.js';
import { fillGaps, findPack } from '../port/pack.js';
import { artFromResources } from './art.js';
import { indexOwnPatterns, indexPackPatterns } from './patterns.js';
import { openPictures } from './pictures.js';
import { worldFromRecords } from './to-world.js';
import { ofType, readWorldRecords, type WorldRecords } from './world-file.js';

/** What is read as screens, header and art. `clut` only sets up a display of 256 colours. */
const UNDERSTOOD_TYPES = new Set(['Plvl', 'WrLd', 'PICT', 'ppat', 'clut']);

export interface StoredWorld extends Pick<WorldRecords, 'idsAreLost'> {
  resources: readonly Resource[];
  /** The file that messages name. */
  location: string;
}

export async function loadOriginalWorld(
  { resources, location: file, idsAreLost }: StoredWorld,
  context: LoadContext,
): Promise<LevelParts> {
  const { blobs, report } = context;
  const records = { ...readWorldRecords(resources, file, report), idsAreLost };
  if (records.screens.length === 0) {
    const hint = 'The file is damaged. Try another copy.';
    throw new LevelportError('damaged', 'None of the screens can be read.', { file }, hint);
  }
  reportByteOrders(records, file, report);

  const { art, others } = artFromResources(
    resources,
    openPictures(resources, report),
    file,
    report,
  );
  await fillGaps(art, findPack(context.assets), report);
  const ownIds = ofType(resources, 'ppat').map(({ id }) => id);
  const patterns =
    ownIds.length > 0
      ? indexOwnPatterns(records.screens, ownIds, file, report)
      : await indexPackPatterns(records.screens, art.patterns.length, file, context);

  const level = buildLevel(worldFromRecords(records, patterns, file, report), art, context);
  for (const [name, picture] of others) blobs.addImage(`pictures/${name}`, picture);
  const attachments = resources
    .filter(({ type }) => type === 'MADH')
    .flatMap(({ id, open }) => {
      const music = report.salvage('The music is left out.', open);
      if (!music) return [];
      const key = blobs.addBytes(`attachments/music-${id}.mad`, music.data);
      return [{ name: `MADH ${id}`, file: key, properties: { format: 'PlayerPRO' } }];
    });
  reportOtherResources(resources, file, report);
  return { ...level, attachments, digest: digestOf(resources) };
}

/** Of the screens and the header, which are the same in a fork and as files of their own. */
function digestOf(resources: readonly Resource[]): string {
  const digest = new Digest();
  for (const { type, id, open } of resources) {
    const data = ['Plvl', 'WrLd'].includes(type) && attempt(open)?.data;
    if (data) digest.add(type === 'Plvl' ? `${id}` : type, data);
  }
  return digest.value;
}

function reportByteOrders({ byteOrders }: WorldRecords, file: string, report: Reporter): void {
  const little = Object.entries(byteOrders).filter(([, order]) => order === 'little');
  if (little.length === 0) return;
  const types = little.map(([type]) => type).join(' and ');
  report.warn('tolerant-reading', `The numbers in ${types} are read as little-endian.`, { file });
}

function reportOtherResources(resources: readonly Resource[], file: string, report: Reporter) {
  const types = new Set(resources.map(({ type }) => type));
  const others = [...types].filter((type) => type !== 'MADH' && !UNDERSTOOD_TYPES.has(type));
  if (others.length === 0) return;
  const message = `Resources that are no part of a world are left out: ${others.join(', ')}.`;
  report.info('not-imported', message, { file }, '`levelport extract` writes them.');
}
