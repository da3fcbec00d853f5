// What a map gives the player to hear and to read.
import {
  type Attachment,
  type BlobKey,
  type Blobs,
  extensionOf,
  kept,
  type LevelText,
  type SoundEvent,
  type SpatialEntity,
} from '@levelport/core';
import type { Art } from '../game/game-files.js';
import type { Missing } from '../level/missing.js';
import { plainTitle } from '../text/tokens.js';
import { hasFlag, kindOf, textOf } from './keys.js';

const LOOPED_ON = 1;

/** Music may be two files: one that plays once, and one that then loops. */
function soundsNamedBy(entity: SpatialEntity): [name: string, when?: SoundEvent][] {
  if (kindOf(entity) === 'worldspawn') {
    const [first, loop] = textOf(entity, 'music')?.match(/\S+/g) ?? [];
    if (!first) return [];
    return loop ? [[first], [loop, 'loop']] : [[first, 'loop']];
  }
  const noise = textOf(entity, 'noise');
  // A star stands for the voice of whichever player fires it.
  if (!noise || noise.startsWith('*')) return [];
  if (kindOf(entity) === 'target_speaker')
    return [[noise, hasFlag(entity, LOOPED_ON) ? 'loop' : 'fired']];
  return [entity.motion ? [noise, 'loop'] : [noise]];
}

/** Each file is attached once, and read only if it is exported. */
export async function attachSounds(
  entities: readonly SpatialEntity[],
  art: Art,
  blobs: Blobs,
  missing: Missing,
): Promise<Attachment[]> {
  const attachments = new Map<string, Attachment>();
  const attach = async (name: string): Promise<BlobKey | undefined> => {
    const found = await art.findSound(name);
    if (!found) {
      missing.sounds.add(name);
      return undefined;
    }
    const { path, file } = found;
    return kept(attachments, path, () => ({
      name: path,
      file: blobs.addBytes(`attachments/${path}`, () => file.read()),
      properties: { format: extensionOf(path).slice(1) },
    })).file;
  };
  for (const entity of entities) {
    for (const [name, when] of soundsNamedBy(entity)) {
      const key = await attach(name);
      if (key && when) entity.sounds = { [when]: key };
    }
  }
  return [...attachments.values()];
}

/** The `message` of the world or of a place is its name, and no text. */
export function gatherMessages(entities: readonly SpatialEntity[]): LevelText[] {
  return entities.flatMap((entity): LevelText[] => {
    if (!/^(target|trigger|func)_(?!location)/.test(kindOf(entity))) return [];
    const lines = textOf(entity, 'message')?.split('\\n').map(plainTitle);
    const text = lines?.join('\n').trim();
    if (!text) return [];
    const id = `message-${entity.id}`;
    entity.texts = [id];
    return [{ id, kind: 'message', text }];
  });
}
