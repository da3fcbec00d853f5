import type { FlatArea, Layer } from '@levelport/core';

/** The groups of layers that stand for a plan's storeys, lowest first. */
export const storeysOf = ({ layers }: FlatArea): Layer[] =>
  layers.filter((layer) => layer.kind === 'group' && layer.class === 'storey');
