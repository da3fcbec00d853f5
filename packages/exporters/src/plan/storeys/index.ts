import type { Planner } from '../planner.js';
import { surveyBuilding } from './building.js';
import { planForEditor } from './editor.js';
import { planSheet } from './sheet/index.js';
import { layOutPicture, layOutThumbnail } from './sheet/layout.js';
import { chooseSplit, findSplits } from './split.js';

/** Plans an area that has floors: where a player can go, storey by storey. */
export const planStoreys: Planner = async (area, data, request, report) => {
  const building = await surveyBuilding(area, data);
  if (building.reached.length === 0) {
    const message = 'No floor has room for a player, so the plan shows everything from above.';
    report.warn('no-floors', message, { area: area.id });
  }
  const splits = findSplits(building);
  if (request.use === 'editor') return planForEditor(building, chooseSplit(splits).storeys);
  const layout =
    request.use === 'picture'
      ? layOutPicture(building, chooseSplit(splits).storeys, request.scale)
      : layOutThumbnail(building, splits, request.fit);
  return planSheet(building, layout, data.level);
};
