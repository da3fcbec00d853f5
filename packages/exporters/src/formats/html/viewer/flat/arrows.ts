import type { FlatArea } from '@levelport/core';
import { type Connection, connectionsOf, type Mark } from '../../../../render/overlay/marks.js';
import { carryOver } from '../affine.js';

export interface Arrow extends Connection {
  /** The name of the other plan that it ends on. */
  beyond?: string;
}

/** The links among a map's marks, and those that lead off a plan to another of the same area. */
export function arrowsOf(marks: readonly Mark[], map: FlatArea, siblings: FlatArea[]): Arrow[] {
  const outward = marks.flatMap((from) =>
    from.entity.links.flatMap((link): Arrow[] => {
      const plan = siblings.find(({ id }) => id === link.area && link.level === undefined);
      const entity = plan?.entities.find(({ id }) => id === link.entity);
      if (!plan || !entity?.position) return [];
      const [x, y] = carryOver(entity.position, plan, map);
      const to: Mark = { entity, area: plan.id, centre: [x, y], outline: [] };
      return [{ link, from, to, beyond: plan.name }];
    }),
  );
  return [...connectionsOf(marks), ...outward];
}
