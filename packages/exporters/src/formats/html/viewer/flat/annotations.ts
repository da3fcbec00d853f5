import {
  boundsOf,
  centreOf,
  clamp,
  cornersOf,
  expand,
  gapBetween,
  groupBy,
  holdsPoint,
  overlaps,
  type Rect,
  squareAround,
  type Vec2,
} from '@levelport/core';
import { LabelPlacer } from '@levelport/core/draw';
import { colorOf, LINK_COLORS, SHEET_COLORS, withOpacity } from '../../../../render/colors.js';
import type { Projection } from '../../../../render/flat/viewport.js';
import {
  drawArrow,
  drawMarker,
  emphasised,
  headingShown,
  type Pen,
} from '../../../../render/looks.js';
import type { Mark } from '../../../../render/overlay/marks.js';
import { PICK_RADIUS } from '../view.js';
import type { Arrow } from './arrows.js';

const MOST_LABELS = 70;
const LABEL_HEIGHT = 15;
/** An arrow to another map ends this far inside the screen, clear of the tools. */
const EDGE = 64;

export interface Annotations {
  marks: readonly Mark[];
  selected?: Mark;
  /** Those of the selected mark. */
  arrows: readonly Arrow[];
}

function penOf(context: CanvasRenderingContext2D): Pen {
  const trace = (points: readonly Readonly<Vec2>[]) => {
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
  };
  return {
    fillPolygon(points, color) {
      trace(points);
      context.fillStyle = color;
      context.fill();
    },
    strokeLine(points, { color, width = 1, closed, dash }) {
      trace(points);
      if (closed) context.closePath();
      Object.assign(context, { strokeStyle: color, lineWidth: width, lineJoin: 'round' });
      context.setLineDash(dash ? [dash, dash] : []);
      context.stroke();
    },
  };
}

/** A sprite that is large enough to see and click needs no marker. */
const speaksForItself = ({ entity, outline }: Mark, scale: number) =>
  entity.sprite && boundsOf(outline).width * scale > 14;

/** Draws markers, the selection and names over a map. */
export function annotate(
  context: CanvasRenderingContext2D,
  projection: Projection,
  screen: Rect,
  { marks, selected, arrows }: Annotations,
): void {
  const pen = penOf(context);
  const near = expand(screen, 20);
  const inView = marks.filter(({ centre }) => holdsPoint(near, projection.point(centre)));
  drawMarks(pen, marks, inView, projection);
  const labels = new Labels(context, screen);
  const named = new Set([selected]);
  if (selected) {
    const tips = arrows.map((arrow) => ({
      ...arrow,
      tip: drawLink(pen, arrow, projection, screen),
    }));
    labels.beside(drawSelection(pen, selected, projection), selected.entity.name);
    // The arrows to one other map all but coincide, and share a label.
    for (const together of groupBy(tips, ({ to, beyond }) => beyond ?? to).values()) {
      const { to, beyond, tip } = together[0]!;
      const what = together.length > 1 ? together.length : (to.entity.name ?? to.entity.class);
      const text = beyond ? `${what} in ${beyond}` : to.entity.name;
      if (text && !named.has(to)) labels.near(tip, text);
      named.add(to);
    }
  }
  // Other names only where the view is close enough for them to be read and not to bury the map.
  const others = inView.filter(({ entity }) => entity.name && entity.emphasis !== 'minor');
  if (others.length > MOST_LABELS) return;
  for (const { centre } of inView) labels.placer.reserve(squareAround(projection.point(centre), 5));
  for (const mark of others)
    if (!named.has(mark)) labels.near(projection.point(mark.centre), mark.entity.name!);
}

function drawMarks(pen: Pen, marks: readonly Mark[], inView: Mark[], projection: Projection): void {
  const radius = inView.length > 150 ? 2.5 : inView.length > 60 ? 4 : 5.5;
  for (const { entity, path, outline } of marks) {
    const line = path ?? (entity.shape && outline);
    const closed = path ? entity.path?.closed : entity.shape?.kind !== 'polyline';
    if (line)
      pen.strokeLine(
        line.map((point) => projection.point(point)),
        { color: withOpacity(colorOf(entity), 0.7), closed },
      );
  }
  for (const mark of inView.toReversed()) {
    if (speaksForItself(mark, projection.scale)) continue;
    const { entity, centre } = mark;
    drawMarker(pen, entity, projection.point(centre), {
      radius: emphasised(radius, entity),
      headingDegrees: radius > 4 ? headingShown(entity) : undefined,
    });
  }
}

/** Writes names where they cover nothing. The most important comes first. */
class Labels {
  readonly placer: LabelPlacer;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly screen: Rect,
  ) {
    this.placer = new LabelPlacer(screen);
  }

  near(point: Vec2, text: string): void {
    const box = this.placer.place(point, { width: this.#widthOf(text), height: LABEL_HEIGHT }, 11);
    if (box) this.#write(text, box);
  }

  /** Keeps all labels off a box, and puts its own above it. */
  beside(box: Rect, text = ''): void {
    const width = this.#widthOf(text);
    const x = centreOf(box)[0] - width / 2;
    const label = { x, y: box.y - LABEL_HEIGHT - 4, width, height: LABEL_HEIGHT };
    // The box of a whole room would leave no place for the names in it.
    if (box.width < this.screen.width / 4) this.placer.reserve(expand(box, 3));
    this.placer.reserve(label);
    this.#write(text, label);
  }

  #widthOf(text: string): number {
    this.context.font = '12px system-ui, sans-serif';
    return this.context.measureText(text).width;
  }

  #write(text: string, { x, y, height }: Rect): void {
    const { context } = this;
    Object.assign(context, { fillStyle: SHEET_COLORS.text, strokeStyle: SHEET_COLORS.halo });
    Object.assign(context, { textBaseline: 'middle', lineWidth: 3, lineJoin: 'round' });
    context.setLineDash([]);
    context.strokeText(text, x, y + height / 2);
    context.fillText(text, x, y + height / 2);
  }
}

/** Gives the arrow's tip. One to another map is dashed, and points the way from the screen's edge. */
function drawLink(pen: Pen, arrow: Arrow, projection: Projection, screen: Rect): Vec2 {
  const { link, from, to, beyond } = arrow;
  const [start, end] = [projection.point(from.centre), projection.point(to.centre)];
  const shares = [screen.width, screen.height].map((side, axis) => {
    const way = end[axis]! - start[axis]!;
    return way === 0 ? 1 : ((way > 0 ? side - EDGE : EDGE) - start[axis]!) / way;
  });
  const share = beyond ? clamp(Math.min(...shares), 0, 1) : 1;
  const tip = start.map((value, axis) => value + share * (end[axis]! - value)) as Vec2;
  drawArrow(pen, [start, tip], { color: LINK_COLORS[link.type], width: 2, dash: beyond ? 6 : 0 });
  return tip;
}

/** Shows where the chosen entity moves, and gives the box that it draws around it. */
function drawSelection(pen: Pen, mark: Mark, projection: Projection): Rect {
  const project = (points: Vec2[]) => points.map((point) => projection.point(point));
  const color = colorOf(mark.entity);
  if (mark.range)
    pen.strokeLine(project(cornersOf(mark.range)), { color, width: 1.5, dash: 5, closed: true });
  if (mark.path)
    pen.strokeLine(project(mark.path), { color, width: 3, closed: mark.entity.path?.closed });
  const marker = cornersOf(squareAround(projection.point(mark.centre), 8));
  const box = expand(boundsOf([...marker, ...project(mark.outline)]), 4);
  pen.strokeLine(cornersOf(box), { color: SHEET_COLORS.halo, width: 5, closed: true });
  pen.strokeLine(cornersOf(box), { color: '#ffffff', width: 2, closed: true });
  return box;
}

/** The nearest marker to a point of the screen, or else the smallest sprite or shape under it. */
export function markAt(
  marks: readonly Mark[],
  projection: Projection,
  point: Vec2,
): Mark | undefined {
  const under = projection.source({ x: point[0], y: point[1], width: 1, height: 1 });
  const costs = marks.map((mark) => {
    const gap = gapBetween(projection.point(mark.centre), point);
    const box = boundsOf(mark.outline);
    const isUnder = mark.outline.length > 0 && overlaps(box, under);
    return {
      mark,
      cost: gap < PICK_RADIUS ? gap : isUnder ? PICK_RADIUS + box.width * box.height : Infinity,
    };
  });
  return costs.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost)[0]?.mark;
}
