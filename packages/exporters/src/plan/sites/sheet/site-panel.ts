import { boundsOf, centreOf, type SpatialEntity, type Vec2 } from '@levelport/core';
import { colorOf, SHEET_COLORS, withOpacity } from '../../../render/colors.js';
import { isCraft, type Placed, type Site, type Survey, titleOf } from '../sites.js';
import { isInside } from '../windows.js';
import { Chart, type Label } from './chart.js';
import type { Panel } from './layout.js';
import { type DrawnPath, drawPaths } from './paths.js';
import { drawSymbol, radiusOf } from './symbols.js';

/** Members of a group that lie within a circle of this radius share one label. */
const TIGHT_GROUP_PIXELS = 42;
/** Far more than fit on a panel. Trying each of thousands would only take time. */
const MOST_LABELS = 200;

interface Mark {
  entity: Placed;
  at: Vec2;
  radius: number;
}

/** Higher is drawn later and labelled sooner. */
function importanceOf(entity: SpatialEntity): number {
  if (entity.emphasis === 'minor' || entity.backdrop) return 0;
  if (entity.role === 'start') return 5;
  if (entity.emphasis === 'major') return isCraft(entity) ? 3 : 4;
  return isCraft(entity) ? 2 : 1;
}

export function drawSitePanel(panel: Panel, site: Site, survey: Survey, paths: DrawnPath[]): Chart {
  const chart = new Chart(panel, site.bounds, survey.area.metresPerUnit);
  const marks = [...site.entities, ...survey.strays]
    .filter(({ role, path }) => !(role === 'path' && path))
    .map((entity) => ({
      entity,
      at: chart.at(entity.position),
      radius: radiusOf(entity, chart.unit),
    }))
    .filter(({ at }) => isInside(chart.window, at))
    .sort((a, b) => importanceOf(a.entity) - importanceOf(b.entity));
  const { rings, labels } = labelsOf(marks, survey, chart.unit);

  for (const { at, clearance, color } of rings) {
    chart.canvas.fillCircle(at, clearance, withOpacity(color, 0.1));
    chart.canvas.strokeCircle(at, clearance, { color: withOpacity(color, 0.35) });
  }
  drawPaths(chart, paths);
  // Large hulls go beneath small craft, which they would hide.
  const isHull = ({ entity }: Mark) =>
    Number(entity.emphasis === 'major' || entity.emphasis === 'minor');
  for (const { entity, at, radius } of marks.toSorted((a, b) => isHull(b) - isHull(a))) {
    drawSymbol(chart.canvas, entity, at, chart.unit);
    if (entity.emphasis !== 'minor') chart.reserve(at, radius * 0.9);
  }
  chart.drawFurniture(
    panel.labels === 'none' ? `${site.number}  ${site.name ?? ''}` : titleOf(site),
  );
  const least = { all: 0, notable: 3, none: Infinity }[panel.labels];
  for (const label of labels.slice(0, MOST_LABELS))
    if (label.importance >= least) chart.drawLabel(label);
  return chart;
}

type RankedLabel = Label & { importance: number };

/** A wing in close order is ringed and named as one. All else goes by its own name. */
function labelsOf(marks: readonly Mark[], { area }: Survey, unit: number) {
  const groupNames = new Map(area.entities.map(({ id, name }) => [id, name]));
  const groups = new Map<string, Mark[]>();
  const labels: RankedLabel[] = [];
  const addOwn = ({ entity, at, radius }: Mark) => {
    const { name, emphasis, backdrop } = entity;
    if (!name || emphasis === 'minor') return;
    const color = backdrop || entity.role === 'prop' ? SHEET_COLORS.mutedText : colorOf(entity);
    const importance = importanceOf(entity);
    labels.push({ text: name, at, clearance: radius, color, bold: importance > 2, importance });
  };
  for (const mark of marks) {
    const { parent, emphasis, role } = mark.entity;
    if (parent === undefined || emphasis || role !== 'actor' || !groupNames.get(parent))
      addOwn(mark);
    else if (!groups.get(parent)?.push(mark)) groups.set(parent, [mark]);
  }

  const rings: RankedLabel[] = [];
  for (const [id, members] of groups) {
    const at = centreOf(boundsOf(members.map((member) => member.at)));
    const reachOf = ({ at: [x, y], radius }: Mark) => Math.hypot(x - at[0], y - at[1]) + radius;
    const reach = members.reduce((most, member) => Math.max(most, reachOf(member)), 0);
    if (members.length < 2 || reach > TIGHT_GROUP_PIXELS * unit) members.forEach(addOwn);
    else {
      const text = `${groupNames.get(id)} ×${members.length}`;
      const color = colorOf(members[0]!.entity);
      rings.push({ text, at, clearance: reach + 2 * unit, color, importance: 2.5 });
    }
  }
  return { rings, labels: [...labels, ...rings].sort((a, b) => b.importance - a.importance) };
}
