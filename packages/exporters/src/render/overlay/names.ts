import { type FlatArea, type Layer, type Reporter, walkLayers } from '@levelport/core';

const BUILT_IN = ['collision', 'ranges', 'links', 'markers', 'labels', 'legend'];

export function overlayLayers(areas: readonly FlatArea[]): Layer[] {
  return areas.flatMap((area) =>
    [...walkLayers(area.layers)].filter(({ purpose }) => purpose === 'overlay'),
  );
}

/** The annotations to draw: built-in ones by name, and the level's own overlay layers by id. */
export function chooseOverlays(
  wanted: boolean | readonly string[] | undefined,
  areas: readonly FlatArea[],
  report: Reporter,
): Set<string> {
  if (!wanted) return new Set();
  const offered = new Set([...BUILT_IN, ...overlayLayers(areas).map(({ id }) => id)]);
  if (wanted === true) {
    // A hidden overlay is data that would clutter the picture: it is drawn only by name.
    const shown = overlayLayers(areas).filter(({ hidden }) => !hidden);
    return new Set([...BUILT_IN, ...shown.map(({ id }) => id)]);
  }
  // Where art is missing, an overlay may stand in for it, and is then drawn anyway.
  const layers = areas.flatMap((area) => [...walkLayers(area.layers)]);
  const isDrawn = (name: string) =>
    layers.some(({ id, purpose }) => id === name && purpose === 'stand-in');
  for (const name of wanted.filter((name) => !offered.has(name) && !isDrawn(name))) {
    const hint = `This level has: ${[...offered].join(', ')}.`;
    report.warn('invalid-option', `There is no overlay "${name}".`, {}, hint);
  }
  return new Set(wanted.filter((name) => offered.has(name)));
}
