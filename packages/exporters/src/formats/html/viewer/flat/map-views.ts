import { type FlatArea, UniqueNames, walkLayers } from '@levelport/core';
import { scenesOf } from '../../../../render/flat/scenes.js';
import { TileIndex } from '../../../../render/flat/tiles.js';
import type { PageData } from '../../page-data.js';
import type { View } from '../view.js';
import { OpenMap } from './open-map.js';

/** A view for each group of flat areas, and for each plan of a spatial one. */
export function mapViews({ level, areas, plans }: PageData): View[] {
  const art = { tiles: new TileIndex(level.tilesets), images: level.images };
  // A plan's tiles repeat its picture for a program to read, and would only blur it here.
  for (const layer of plans.flatMap(({ plan }) => [...walkLayers(plan.layers)])) {
    if (layer.kind === 'tiles') layer.hidden = true;
  }
  const maps: FlatArea[] = [
    ...areas.filter((area) => area.kind === 'flat'),
    ...plans.map(({ plan }) => plan),
  ];
  const ids = new UniqueNames(['3d']);
  return scenesOf(maps).map((scene): View => {
    const first = scene.areas[0]!.area;
    const planned = plans.find(({ plan }) => plan === first)?.of;
    const siblings = plans.flatMap(({ of, plan }) =>
      of === planned && plan !== first ? plan : [],
    );
    const isOnlyPlan = planned !== undefined && plans.length === 1;
    return {
      id: ids.take(isOnlyPlan ? 'plan' : scene.name),
      name: isOnlyPlan ? 'Plan' : first.placement ? scene.name : first.name || first.id,
      isOverview: siblings.length > 0 && first.id === planned,
      shows: ({ area: areaId, entity }) =>
        scene.areas.some(
          ({ area }) =>
            (areaId === area.id || areaId === planned) &&
            (entity === undefined ||
              area.entities.some(
                ({ id, position, backdrop }) => id === entity && position && !backdrop,
              )),
        ),
      open: (page) => new OpenMap({ scene, art, planned, siblings }, page),
    };
  });
}
