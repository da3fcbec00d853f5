import {
  checkLimit,
  type FlatArea,
  type FlatEntity,
  gridSize,
  type Layer,
  type Link,
  packCells,
  type Rect,
  type Reporter,
  type TileLayer,
  type TileRef,
  unionOf,
  type Vec2,
} from '@levelport/core';
import { shiftAffine, shiftPoint } from '@levelport/core/formats/tiled';
import { groupByPlacement } from './worlds.js';

const OUTLINES_LAYER = 'areas';

/** An area of a group, with the place of its top left in the merged map. */
interface Member {
  area: FlatArea;
  box: Rect;
  /** The merged layer that each of its own went into. */
  layerIds: Map<string, string>;
}

/** The layers of one name and kind that the members have. */
type Kin<Kind = Layer> = { member: Member; layer: Kind }[];

const mergedId = (area: string, entity: string) => `${area}/${entity}`;

function sharesOneGrid(areas: FlatArea[]): boolean {
  const { grid: first, placement: start } = areas[0]!;
  return areas.every(
    ({ grid, placement }) =>
      grid.orientation === 'orthogonal' &&
      grid.cellWidth === first.cellWidth &&
      grid.cellHeight === first.cellHeight &&
      (placement!.x - start!.x) % grid.cellWidth === 0 &&
      (placement!.y - start!.y) % grid.cellHeight === 0,
  );
}

function mergeCells(kin: Kin<TileLayer>, { columns, rows }: FlatArea['grid']) {
  const values = new Uint32Array(columns * rows);
  const palette: TileRef[] = [];
  for (const { member, layer } of kin) {
    const { grid } = member.area;
    const start = (member.box.y / grid.cellHeight) * columns + member.box.x / grid.cellWidth;
    layer.cells.forEach((cell, index) => {
      const at = start + Math.floor(index / grid.columns) * columns + (index % grid.columns);
      if (cell !== 0) values[at] = palette.length + cell;
    });
    for (const tile of layer.palette) palette.push(tile);
  }
  return packCells(values, (value) => palette[value - 1]);
}

/** Joins layers that agree in name, kind and look, keeping each member's order where it can. */
function mergeLayers(stacks: Kin<Layer[]>, grid: FlatArea['grid'], idPrefix = ''): Layer[] {
  const merged: { key: string; kin: Kin }[] = [];
  for (const { member, layer: stack } of stacks) {
    let next = 0;
    for (const layer of stack) {
      const { kind, name, hidden, opacity, offset, tint, parallax, variant } = layer;
      const key = JSON.stringify([kind, name, hidden, opacity, offset, tint, parallax, variant]);
      const found = merged.findIndex((other, index) => index >= next && other.key === key);
      if (found < 0) merged.splice(next, 0, { key, kin: [] });
      next = Math.max(next, found);
      merged[next++]!.kin.push({ member, layer });
    }
  }
  return merged.map(({ kin }, index): Layer => {
    const id = `${idPrefix}layer${index + 1}`;
    for (const { member, layer } of kin) member.layerIds.set(layer.id, id);
    const first = { ...kin[0]!.layer, id };
    if (first.kind === 'tiles') return { ...first, ...mergeCells(kin as Kin<TileLayer>, grid) };
    if (first.kind === 'images') {
      const pieces = kin.flatMap(({ member: { box }, layer }) =>
        (layer as typeof first).pieces.map(({ image, x, y }) => ({
          image,
          x: x + box.x,
          y: y + box.y,
        })),
      );
      return { ...first, pieces };
    }
    if (first.kind === 'entities') return first;
    const children = kin.map(({ member, layer }) => ({
      member,
      layer: (layer as typeof first).layers,
    }));
    return { ...first, layers: mergeLayers(children, grid, `${id}-`) };
  });
}

function moveEntities({ area, box, layerIds }: Member): FlatEntity[] {
  const move = (point: Vec2) => shiftPoint(point, [box.x, box.y]);
  return area.entities.map(({ position, path, range, parent, layer, ...entity }) => ({
    ...entity,
    id: mergedId(area.id, entity.id),
    links: entity.links.map((link) =>
      link.entity === undefined ? link : { area: area.id, ...link },
    ),
    parent: parent && mergedId(area.id, parent),
    layer: layer && layerIds.get(layer),
    position: position && move(position),
    path: path && { ...path, points: path.points.map(move) },
    range: range && { ...range, x: range.x + box.x, y: range.y + box.y },
  }));
}

/** Keeps an area's name and properties, and gives links to it something to point at. */
function outlineOf({ area, box: { x, y, width, height } }: Member): FlatEntity {
  const { id, name, properties, propertyTypes } = area;
  return {
    ...{ id, name, properties, propertyTypes, links: [] },
    ...{ role: 'region', class: area.class ?? 'area', layer: OUTLINES_LAYER },
    position: [x, y],
    shape: { kind: 'rectangle', width, height },
  };
}

function mergeGroup(id: string, name: string, areas: FlatArea[]): FlatArea {
  const boxes = areas.map(({ grid, placement }) => ({ ...placement!, ...gridSize(grid) }));
  const whole = unionOf(boxes);
  const members = boxes.map(({ x, y, width, height }, index): Member => {
    const box = { x: x - whole.x, y: y - whole.y, width, height };
    return { area: areas[index]!, box, layerIds: new Map() };
  });
  const { area: first, box } = members[0]!;
  const { cellWidth, cellHeight } = first.grid;
  const size = { columns: whole.width / cellWidth, rows: whole.height / cellHeight };
  checkLimit('gridCells', size.columns * size.rows, { area: name });
  const grid = { ...first.grid, ...size, origin: undefined };
  const stacks = members.map((member) => ({ member, layer: member.area.layers }));
  const layers = mergeLayers(stacks, grid);
  layers.push({
    kind: 'entities',
    id: OUTLINES_LAYER,
    name: 'Areas',
    hidden: true,
    properties: {},
  });
  return {
    ...{ kind: 'flat', id, name, grid, layers, properties: {} },
    entities: [...members.flatMap(moveEntities), ...members.map(outlineOf)],
    toGame: shiftAffine(first.toGame, [-box.x, -box.y]),
    backgroundColor: first.backgroundColor,
  };
}

/** One area for each placement group whose members lie on one orthogonal grid. */
export function mergeAreas(areas: FlatArea[], report: Reporter): FlatArea[] {
  const result = areas.filter(({ placement }) => !placement);
  const mergedInto = new Map<string, string>();
  const ids = new Set(areas.map(({ id }) => id));
  for (const [group, members] of groupByPlacement(areas)) {
    if (!sharesOneGrid(members)) {
      const message = `The maps of "${group}" do not lie on one orthogonal grid, and stay apart.`;
      report.warn('not-exported', message);
      result.push(...members);
      continue;
    }
    for (const member of members) ids.delete(member.id);
    let id = group;
    while (ids.has(id)) id += '-merged';
    ids.add(id);
    result.push(mergeGroup(id, group, members));
    for (const member of members) mergedInto.set(member.id, id);
  }
  const relink = (link: Link): Link => {
    const area = link.level === undefined && link.area !== undefined && mergedInto.get(link.area);
    if (!area) return link;
    return { ...link, area, entity: link.entity ? mergedId(link.area!, link.entity) : link.area };
  };
  return result.map((area) => ({
    ...area,
    entities: area.entities.map((entity) => ({ ...entity, links: entity.links.map(relink) })),
  }));
}
