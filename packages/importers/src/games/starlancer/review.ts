import { type Level, listSome, mapById, type SpatialEntity, type Vec3 } from '@levelport/core';
import type { LoadContext } from '../../importer.js';
import { gameFacts, isNumbers, listIn, setGameFact } from '../../shared/game-facts.js';
import { Faults } from './faults.js';
import { findLoops, sample } from './level/curves.js';

const MOST_EXAMPLES = 50;
const ENTITY_TYPES = ['ship', 'group', 'squad', 'curve'];

/** Works out what follows from where things stand, also in an edited `level.json`, and checks it. */
export function reviewMission(level: Omit<Level, 'images'>, context: LoadContext): void {
  const { report, thorough } = context;
  const area = level.areas.find(({ kind }) => kind === 'spatial');
  if (area?.kind !== 'spatial') return;
  const byId = mapById(area.entities);
  const paths = area.entities.filter(({ role }) => role === 'path');
  const moved = paths.filter((path) => settlePath(path, byId)).map(({ id }) => id);
  if (moved.length > 0) {
    const message = `The paths of ${listSome(moved)} now follow their waypoints or control points.`;
    report.info('overridden', message, { area: area.id });
  }
  settleLoops(paths);
  if (!thorough) return;

  const faults = new Faults(MOST_EXAMPLES);
  for (const entity of area.entities) {
    if (entity.role !== 'trigger' || !gameFacts(entity).dead) continue;
    faults.add('deadTrigger', `${entity.id} (${entity.class})`, {
      area: area.id,
      entity: entity.id,
    });
  }
  // The reading of a mission's own bytes has said so already, and where.
  const isSaid = report.diagnostics.some(({ code }) => code === 'dangling-reference');
  for (const { id, syntaxTree } of isSaid ? [] : level.scripts) {
    for (const named of entitiesIn(syntaxTree)) {
      if (!byId.has(named)) faults.add('dangling', `${id} names ${named}`, { area: area.id });
    }
  }
  faults.reportTo(report);
}

/** A curve runs by its control points, and a patrol through its waypoints. @returns If it moved. */
function settlePath(entity: SpatialEntity, byId: ReadonlyMap<string, SpatialEntity>): boolean {
  const controls = listIn(gameFacts(entity).controlPoints);
  const isCurve = controls.length === 4 && controls.every((point) => isNumbers(point, 3));
  const stops = entity.links
    .filter(({ type, label }) => type === 'member' && !label)
    .flatMap((link) => [byId.get(link.entity!)?.position].filter((stop) => stop !== undefined));
  const points = isCurve ? sample(controls as Vec3[]) : stops;
  const isSettled = String([entity.position, entity.path?.points]) === String([points[0], points]);
  if (points.length === 0 || isSettled) return false;
  entity.position = points[0];
  entity.path = { ...entity.path, points };
  return true;
}

function settleLoops(paths: readonly SpatialEntity[]): void {
  const indexOf = new Map(paths.map(({ id }, index) => [id as string | undefined, index]));
  const looping = findLoops(
    paths.map(({ links }) => indexOf.get(links.find(({ label }) => label === 'next')?.entity)),
  );
  paths.forEach((path, index) => void setGameFact(path, 'loops', looping.has(index) || undefined));
}

/** The ids of the entities that a syntax tree names. */
function entitiesIn(tree: unknown): Set<string> {
  const ids = new Set<string>();
  const nodes = [tree];
  for (const node of nodes) {
    if (typeof node !== 'object' || !node) continue;
    const { type, index } = Object(node);
    if (ENTITY_TYPES.includes(type)) ids.add(`${type}-${index}`);
    for (const child of Object.values(node)) nodes.push(child);
  }
  return ids;
}
