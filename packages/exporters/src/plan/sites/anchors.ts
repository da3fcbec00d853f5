import { add, type SpatialEntity, scale, type Vec3 } from '@levelport/core';
import { isPlaced, type Site, type Survey } from './survey.js';

/** Groups of groups go no deeper in practice. Rounds also end groups that hold themselves. */
const MOST_ROUNDS = 8;

interface Anchor {
  /** `undefined` for the overview. */
  site: Site | undefined;
  position: Vec3;
}

/**
 * Where each entity goes on the maps, by its id. One without a position of its own, such as a
 * group or a trigger, goes amid its members or else onto its parent.
 */
export function anchorEntities({ area, sites }: Survey): Map<string, Anchor> {
  const siteOf = new Map(
    sites.flatMap((site) => site.entities.map((entity): [SpatialEntity, Site] => [entity, site])),
  );
  const anchors = new Map<string, Anchor>();
  for (const entity of area.entities.filter(isPlaced)) {
    anchors.set(entity.id, { site: siteOf.get(entity), position: entity.position });
  }
  for (let round = 0, found = true; found && round < MOST_ROUNDS; round++) {
    found = false;
    for (const entity of area.entities) {
      const anchor = anchors.has(entity.id) ? undefined : borrowedAnchor(entity, anchors);
      if (!anchor) continue;
      anchors.set(entity.id, anchor);
      found = true;
    }
  }
  return anchors;
}

function borrowedAnchor({ links, parent }: SpatialEntity, anchors: Map<string, Anchor>) {
  const members = links
    .filter(
      ({ type, area, level }) => type === 'member' && area === undefined && level === undefined,
    )
    .flatMap(({ entity }) => anchors.get(entity ?? '') ?? []);
  const [first] = members;
  if (!first) return parent === undefined ? undefined : anchors.get(parent);
  const together = first.site ? members.filter(({ site }) => site === first.site) : [first];
  const sum = together.reduce<Vec3>((total, { position }) => add(total, position), [0, 0, 0]);
  return { site: first.site, position: scale(sum, 1 / together.length) };
}
