import { rotationFromAngles, type SpatialEntity, type Vec2 } from '@levelport/core';
import type { LegendEntry } from '../../../render/legend.js';
import { type DrawnPath, drawPathLine } from './paths.js';
import { drawSymbol, type Symbolised } from './symbols.js';

const SAMPLE_EMS = 2;

/** What each symbol on the sheet is: craft first, then paths, then the rest. */
export function keyEntries(
  entities: readonly SpatialEntity[],
  paths: readonly DrawnPath[],
  unit: number,
): LegendEntry[] {
  const rotation = rotationFromAngles(0);
  const craft = new Map<string, Symbolised>();
  const others = new Map<string, Symbolised>();
  for (const { role, team, emphasis, path } of entities) {
    if (role === 'start') craft.set(role, { role, team, rotation });
    else if (role === 'actor') {
      const name = `${emphasis === 'major' ? 'large ' : ''}${team ?? role}`;
      craft.set(name, { role, team, emphasis, rotation });
    } else if (!path && (emphasis !== 'minor' || !others.has(role))) {
      others.set(role, { role, team, emphasis });
    }
  }
  const symbolEntry = ([text, symbol]: [string, Symbolised]): LegendEntry => ({
    text,
    sampleEms: SAMPLE_EMS,
    drawSample: (canvas, centre) => drawSymbol(canvas, symbol, centre, unit),
  });
  const pathEntry = ({ kind }: DrawnPath): LegendEntry => ({
    text: kind,
    sampleEms: SAMPLE_EMS,
    drawSample(canvas, [x, y], size) {
      const ends: Vec2[] = [
        [x - size, y],
        [x + size, y],
      ];
      drawPathLine(canvas, kind, ends, unit);
    },
  });
  return [...[...craft].map(symbolEntry), ...paths.map(pathEntry), ...[...others].map(symbolEntry)];
}
