import { mix } from './texture.js';
import type { View } from './view.js';
import { drawOccluders, type Frame, type ProjectedPart } from './visibility.js';

/**
 * Takes the steps out of edges without shading any pixel twice. A second look finds the triangle at
 * each corner between pixels, and the pixels that show it lend their colour to those that do not.
 */
export function smoothEdges(
  colors: Int32Array,
  { view, ids }: Frame,
  occluders: readonly ProjectedPart[],
): void {
  const { width, height } = view;
  const cornerIds = drawOccluders(occluders, throughCorners(view)).ids;
  const shaded = colors.slice();
  const around = Int32Array.of(0, 1, width, width + 1);
  for (let y = 0; y < height - 1; y++) {
    for (let at = y * width, end = at + width - 1; at < end; at++) {
      const id = cornerIds[at]!;
      let lender = -1;
      for (let index = 0; index < 4 && lender < 0; index++) {
        if (ids[at + around[index]!] === id) lender = at + around[index]!;
      }
      for (let index = 0; index < 4 && lender >= 0; index++) {
        const pixel = at + around[index]!;
        if (ids[pixel] !== id) colors[pixel] = mix(colors[pixel]!, shaded[lender]!, 48);
      }
    }
  }
}

/** The same view, but with each pixel's centre where its bottom right corner was. */
function throughCorners(view: View): View {
  const [x, y, w, nearness] = view.rows;
  const back = (row: typeof x): typeof x => [
    row[0] - w[0] / 2,
    row[1] - w[1] / 2,
    row[2] - w[2] / 2,
    row[3] - w[3] / 2,
  ];
  return { ...view, rows: [back(x), back(y), w, nearness] };
}
