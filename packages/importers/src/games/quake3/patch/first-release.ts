// A level.json of the first release has no rules of play, and tells roles and fogs otherwise.
import type { SpatialArea, SpatialEntity } from '@levelport/core';
import type { PatchContext } from '../../../patch/patcher.js';
import { DERIVED_FIELDS } from '../edits/follow.js';

const hasRules = (entity: SpatialEntity) =>
  entity.touch ?? entity.motion ?? entity.launch ?? entity.arrival ?? entity.relay;

/** A relative's map that has no rules today either looks the same. */
export function isOfFirstRelease({ edited: { level }, exported }: PatchContext): boolean {
  const { player, entities } = level.areas[0] as SpatialArea;
  return !exported && player?.speed === undefined && !level.models && !entities.some(hasRules);
}

export function forgiveFirstRelease({ changes }: PatchContext): void {
  changes.level.take('texts', 'models', 'materials', 'attachments', 'cover');
  changes.level.take('properties.lightFactor');
  for (const { area, entities } of changes.areas) {
    area.take('player', 'meshes', 'colliders', 'sky');
    area.take('properties.fogs', 'properties.flares', 'properties.advertisements');
    for (const entity of entities)
      entity.take(...DERIVED_FIELDS, 'model', 'sounds', 'position', 'rotation');
  }
}
