import { type FlatArea, type Level, listSome, type Vec2 } from '@levelport/core';
import type { LoadContext } from '../../../importer.js';
import { gameFacts, isNumbers, listIn, setGameFact } from '../../../shared/game-facts.js';
import { hasRules } from '../../../shared/rule-keeper.js';
import { MOST_SECTORS_ACROSS, SECTOR_SIDE, TILE_HEIGHT, TILE_WIDTH } from '../coordinates.js';
import { Frame } from '../level/frame.js';
import { Floor } from './floor.js';
import { checkFooting } from './footing.js';
import { MaskLayers } from './mask-layers.js';
import { settlePositions } from './positions.js';
import { Reach } from './reach.js';
import { settleRules } from './rules.js';
import { ORIGINS, type Subject } from './subject.js';
import { findTravel, likelyArrivals } from './travel.js';
import { checkWays } from './ways.js';

const hasGameGrid = ({ grid }: FlatArea) =>
  grid.orientation === 'isometric' &&
  grid.cellWidth === TILE_WIDTH &&
  grid.cellHeight === TILE_HEIGHT &&
  Math.max(grid.columns, grid.rows) <= MOST_SECTORS_ACROSS * SECTOR_SIDE;

/**
 * Works out what follows from where things stand, and finds the faults that otherwise show only in
 * play. It goes by the level, so an edited export is treated as the game's own files are.
 */
export function reviewMap(level: Omit<Level, 'images'>, context: LoadContext): void {
  const { report, blobs, thorough } = context;
  const facts = gameFacts(level);
  for (const area of level.areas) {
    if (area.kind !== 'flat') continue;
    const layers = new MaskLayers(level.tilesets, area);
    const giveUp = (why: string) =>
      report.info('not-imported', `${why}, so walks are not worked out.`, { area: area.id });
    if (!hasGameGrid(area)) {
      giveUp("The grid is no longer the game's");
      continue;
    }
    const frame = new Frame(area.grid);
    area.toGame = frame.toGame;
    if (isNumbers(facts.mapSize, 2) && gameFacts(area).canvasOrigin)
      setGameFact(area, 'canvasOrigin', frame.canvasOrigin(facts.mapSize as Vec2));
    const { placed, moved } = settlePositions(area.entities, frame);
    if (moved.length > 0) {
      const message = `The tiles and waypoints of ${listSome(moved)} now follow the map.`;
      report.info('overridden', message, { area: area.id });
    }
    const obstacles = layers.obstacles();
    const floor = obstacles && new Floor(frame, obstacles);
    const mapIds = listIn(facts.mapIds);
    const travel = findTravel(placed, mapIds);
    if (hasRules([area])) settleRules(area, { frame, placed, exits: travel.exits, floor }, context);
    if (!floor) {
      giveUp('A remap has made one tile of several obstacles');
      continue;
    }
    const landings = [...travel.starts, ...likelyArrivals(travel, travel.exits)];
    layers.setReachable(
      floor.masksOf(new Reach(floor).explore(landings, travel.exits).marks),
      blobs,
    );
    if (!thorough) continue;
    const map: Subject = {
      ...{ area, placed, floor, travel, mapIds, report, origin: ORIGINS.get(area) },
      hadExit: facts.hadExit === true,
      hasAllSectors: !facts.lacksSectors && level.source.format !== 'sector',
    };
    checkFooting(map);
    checkWays(map);
  }
}
