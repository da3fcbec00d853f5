// Runs in the browser, before the viewer.
import type { SpatialArea } from '@levelport/core';
import { ColorManagement } from 'three';
import { OpenWorld } from './open-world.js';

ColorManagement.enabled = false;

window.levelportWorldViews = ({ areas, plans }) =>
  window.levelportWorlds!.worlds.map((world, _, { length }) => {
    const area = areas.find(({ id }) => id === world.area) as SpatialArea;
    const { plan } = plans.find(({ of }) => of === area.id)!;
    return {
      id: length === 1 ? '3d' : `3d:${area.id}`,
      name: length === 1 ? '3D' : `${area.name} in 3D`,
      shows: (target) =>
        target.area === area.id &&
        (target.entity === undefined ||
          area.entities.some(({ id, position }) => id === target.entity && position)),
      open: (page) => new OpenWorld({ world, area, plan }, page),
    };
  });
