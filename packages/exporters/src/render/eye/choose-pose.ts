import type { SpatialArea } from '@levelport/core';
import { playerOf } from '../player.js';
import { isOccluder, isSky, type Part } from '../raster/scene.js';
import { countIds, drawOccluders, numberParts } from '../raster/visibility.js';
import { type Pose, viewFrom } from './camera.js';
import { lookingAround, overviews, standingAt } from './viewpoints.js';

/** Views are judged by their depth alone, at this size. */
const GLANCE = { width: 48, height: 36 };

/** Scores run from 0 to 1. A view of a near wall, or of little but sky, stays below these. */
const USABLE = 0.12;
const GOOD = 0.4;

/**
 * The author's overview, or else the start from which most is seen. Where those show too little,
 * it looks around, then stands by other entities, and at last steps outside.
 */
export function choosePose(area: SpatialArea, parts: readonly Part[]): Pose | undefined {
  const player = playerOf(area);
  const judge = judgeOf(parts, player.height);
  const tried: { pose: Pose; score: number }[] = [];
  const attempt = (poses: Pose[]) => {
    tried.push(...poses.map((pose) => ({ pose, score: judge(pose) })));
    return tried.sort((a, b) => b.score - a.score)[0]?.score ?? 0;
  };
  const aroundBest = () => tried.slice(0, 2).flatMap(({ pose }) => lookingAround(pose, 6));
  const having = (...roles: string[]) => area.entities.filter(({ role }) => roles.includes(role));
  const others = having('item', 'actor', 'waypoint', 'prop', 'marker');
  const found =
    attempt(overviews(area.entities).slice(0, 4)) >= USABLE ||
    attempt(standingAt(having('start'), 10, parts, player)) >= GOOD ||
    attempt(aroundBest()) >= USABLE ||
    attempt(standingAt(others, 10, parts, player)) >= GOOD ||
    attempt(aroundBest()) >= USABLE / 3;
  return found ? tried[0]!.pose : undefined;
}

/** Scores a pose by how much of the picture holds scenery at a distance, and how varied it is. */
function judgeOf(parts: readonly Part[], bodyHeight: number): (pose: Pose) => number {
  const occluders = numberParts(parts.filter(isOccluder));
  const sceneryIds = new Uint8Array(countIds(occluders));
  for (const { part, firstId } of occluders) {
    if (!isSky(part)) sceneryIds.fill(1, firstId, firstId + part.indices.length / 3);
  }
  return (pose) => {
    const { ids, nearness } = drawOccluders(occluders, viewFrom(pose, GLANCE));
    let worth = 0;
    let outside = 0;
    ids.forEach((id, at) => {
      const bodiesAway = 1 / (nearness[at]! * bodyHeight);
      if (id === 0) outside++;
      else worth += sceneryIds[id] ? Math.min(1, bodiesAway / 6) : 0.1;
    });
    const variety = Math.min(1, Math.log2(1 + new Set(ids).size) / 8);
    return (worth / ids.length) * variety * (1 - outside / ids.length);
  };
}
