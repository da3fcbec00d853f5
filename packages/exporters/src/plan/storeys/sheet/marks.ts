import { clamp, type FlatEntity, type LinkType, type Role, type Vec2 } from '@levelport/core';
import type { Canvas } from '@levelport/core/draw';
import { LINK_COLORS, SHEET_COLORS, withOpacity } from '../../../render/colors.js';
import { type LegendEntry, markerEntry } from '../../../render/legend.js';
import { drawArrow, drawMarker, headingShown } from '../../../render/looks.js';
import type { PlannedEntity } from '../entities.js';

/** What a player looks for on a map, bottom first. An overlay shows the rest. */
const MARKED_ROLES: readonly Role[] = ['door', 'item', 'actor', 'exit', 'start'];
const MARKED_LINKS: readonly LinkType[] = ['launch', 'teleport'];

/** On a thumbnail, minor marks smaller than this would be mere specks. */
const LEAST_RADIUS = 2.4;

interface MarkStyle {
  /** The player's height in pixels. */
  body: number;
  unit: number;
  /** Adds headings and arrowheads. */
  detailed: boolean;
}

/** Draws one storey's entities, which are in the pixels of its panel. */
export function drawMarks(
  canvas: Canvas,
  planned: readonly PlannedEntity[],
  storey: number,
  style: MarkStyle,
): void {
  const radius = clamp(style.body / 4, 3 * style.unit, 5.5 * style.unit);
  const byId = new Map(planned.map((each) => [each.entity.id, each]));
  const here = planned.filter((each) => each.storey === storey && !each.entity.backdrop);
  for (const { entity, landing } of here) {
    for (const { type, entity: id, area, level } of entity.links) {
      const target = MARKED_LINKS.includes(type) && !area && !level && byId.get(id ?? '');
      if (!target || target.storey === undefined) continue;
      const changesStorey = type === 'teleport' && target.storey !== storey;
      const label = changesStorey ? `to ${target.storey + 1}` : '';
      const end = (type === 'launch' && landing) || target.entity.position!;
      drawLink(canvas, type, [entity.position!, end], label, radius, style);
    }
  }
  for (const role of MARKED_ROLES) {
    for (const { entity, covered } of here.filter((each) => each.entity.role === role)) {
      const isClutter = !style.detailed && isMinor(entity) && (covered || radius < LEAST_RADIUS);
      if (!isClutter) drawEntity(canvas, entity, radius, style);
    }
  }
}

/** What `drawMarks` shows of these entities, the most important first. */
export function keyEntries(entities: readonly FlatEntity[]): LegendEntry[] {
  const roles = new Set(entities.map(({ role }) => role));
  const types = new Set(entities.flatMap(({ links }) => links.map(({ type }) => type)));
  return [
    ...MARKED_ROLES.filter((role) => roles.has(role))
      .map((role) => markerEntry({ role }))
      .reverse(),
    ...MARKED_LINKS.filter((type) => types.has(type)).map(
      (type): LegendEntry => ({
        text: type,
        drawSample: (canvas, centre, size) =>
          canvas.fillCircle(centre, 0.3 * size, LINK_COLORS[type]),
      }),
    ),
  ];
}

const isMinor = ({ role, team }: FlatEntity) =>
  role === 'door' || (role === 'item' && team === undefined);

function drawEntity(canvas: Canvas, entity: FlatEntity, radius: number, style: MarkStyle): void {
  drawMarker(canvas, entity, entity.position!, {
    radius: radius * (isMinor(entity) ? 0.75 : 1),
    headingDegrees: style.detailed ? headingShown(entity) : undefined,
  });
}

function drawLink(
  canvas: Canvas,
  type: LinkType,
  [from, to]: [Vec2, Vec2],
  label: string,
  radius: number,
  { unit, detailed }: MarkStyle,
): void {
  const color = LINK_COLORS[type];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  // Bowed, so that a way there and the way back do not lie on one another.
  const curve = Array.from({ length: 17 }, (_, step): Vec2 => {
    const [along, bow] = [step / 16, 0.35 * (step / 16) * (1 - step / 16)];
    return [from[0] + dx * along + dy * bow, from[1] + dy * along - dx * bow];
  });
  const line = {
    color: withOpacity(color, detailed ? 0.9 : 0.65),
    width: 1.2 * unit,
    dash: type === 'teleport' ? 4 * unit : undefined,
  };
  if (detailed && Math.hypot(dx, dy) > 3 * radius) drawArrow(canvas, curve, line);
  else canvas.strokeLine(curve, line);
  canvas.fillCircle(from, radius * 0.7 + unit, SHEET_COLORS.halo);
  canvas.fillCircle(from, radius * 0.7, color);
  const text = { color, size: 11 * unit, bold: true, halo: SHEET_COLORS.halo };
  if (label) canvas.drawText(label, [to[0] + radius, to[1] - radius], text);
}
