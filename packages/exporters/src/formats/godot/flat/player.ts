import {
  centreOf,
  type FlatArea,
  type FlatPlayer,
  type Rect,
  shifted,
  type Vec2,
} from '@levelport/core';
import { circlePoints } from '@levelport/core/draw';
import { exported, part, scripted } from '../entities.js';
import type { SceneNode } from '../text/documents.js';
import { color } from '../text/values.js';
import { boxNode } from './entities.js';
import { packedPoints, polygonsOf } from './polygons.js';
import { positionOf, rect2 } from './sprites.js';
import type { Workshop } from './workshop.js';

/** In pixels. A player who is seen from above may be no more than a pair of feet. */
const LEAST_FIGURE = { width: 16, height: 32 };

/** One who walks in any direction, for an area that has a start and says no more. */
export function walkerOf({ grid }: FlatArea): FlatPlayer {
  const side = Math.max(2, Math.min(grid.cellWidth, grid.cellHeight) * 0.75);
  return { size: { width: side, height: side }, anchor: [0.5, 0.5], speed: 8 * side };
}

/** A figure of our own, which stands on the bottom of the box. */
function standIn(box: Rect): SceneNode {
  const isTiny = box.height < LEAST_FIGURE.height / 4;
  const { width, height } = isTiny ? LEAST_FIGURE : { ...box, width: box.width * 0.8 };
  const shape = (name: string, ink: string, points: Vec2[]): SceneNode => ({
    name,
    type: 'Polygon2D',
    fields: { color: color(ink), polygon: packedPoints(points) },
  });
  const capsule = (inset: number) => {
    const size = { width: width - 2 * inset, height: height - 2 * inset };
    const [outline = []] = polygonsOf({ kind: 'capsule', ...size });
    return shifted(outline, [inset - width / 2, inset - height]);
  };
  const eye = (x: number) => circlePoints([x * width, -0.68 * height], 0.09 * width);
  return {
    name: 'StandIn',
    type: 'Node2D',
    fields: { position: positionOf([centreOf(box)[0], box.y + box.height]) },
    children: [
      shape('Outline', '#1f2430', capsule(0)),
      shape('Body', '#ffb347', capsule(width / 16)),
      shape('LeftEye', '#1f2430', eye(-0.18)),
      shape('RightEye', '#1f2430', eye(0.18)),
    ],
  };
}

export function playerScene(player: FlatPlayer, { folder, sprites, tiles }: Workshop): SceneNode {
  const { size, anchor, slack = 0, reach, health, sprites: poses = {}, ...movement } = player;
  const box = { ...size, x: -anchor[0] * size.width, y: -anchor[1] * size.height };
  const inset = Math.min(slack, size.width / 4, size.height / 4);
  const felt = {
    x: box.x + inset,
    y: box.y + inset,
    width: box.width - 2 * inset,
    height: box.height - inset,
  };
  const shown = poses.standRight ?? Object.values(poses)[0];
  const look = (): SceneNode => {
    if (!shown) return standIn(box);
    const { width, height } = tiles.find(shown).still.rect;
    const [x, y] = centreOf(box);
    return sprites.node(shown, { x: x - width / 2, y: y - height / 2, width, height }, poses);
  };
  const view = { position: positionOf(centreOf(box)), script: folder.script('flat/screens') };
  return {
    name: 'Player',
    type: 'CharacterBody2D',
    groups: ['player'],
    fields: {
      motion_mode: player.gravity ? undefined : 1,
      // The script keeps a conveyor's push through a jump.
      platform_on_leave: 2,
      ...scripted(folder, 'flat/player', { box: rect2(box), ...exported(movement) }),
    },
    children: [
      look(),
      boxNode(felt),
      { name: 'Camera', type: 'Camera2D', fields: view },
      ...(health === undefined ? [] : [part(folder, 'Health', 'health', { full: health })]),
      part(folder, 'Respawn', 'flat/respawn'),
      {
        name: 'Reach',
        type: 'Node2D',
        fields: scripted(folder, 'flat/reach', { reach: reach ?? size.width * 1.5 }),
      },
    ],
  };
}
