import { type FlatArea, type Rect, unionOf, viewOf } from '@levelport/core';

/** An area, and where its pixel (0, 0) lies in its scene. */
export interface PlacedArea {
  area: FlatArea;
  x: number;
  y: number;
}

/** The areas that make one picture: a placement group, or an area that stands alone. */
export interface Scene {
  name: string;
  areas: PlacedArea[];
  bounds: Rect;
}

/** The part of its scene that an area shows. */
export function placedView({ area, x, y }: PlacedArea): Rect {
  const view = viewOf(area);
  return { ...view, x: view.x + x, y: view.y + y };
}

/** In the order in which the areas first name them. */
export function scenesOf(areas: readonly FlatArea[]): Scene[] {
  const groups = new Map<string | FlatArea, Omit<Scene, 'bounds'>>();
  for (const area of areas) {
    const { group, x = 0, y = 0 } = area.placement ?? {};
    const scene = groups.get(group ?? area) ?? { name: group ?? area.id, areas: [] };
    scene.areas.push({ area, x, y });
    groups.set(group ?? area, scene);
  }
  return [...groups.values()].map((scene) => ({
    ...scene,
    bounds: unionOf(scene.areas.map(placedView)),
  }));
}
