import type { Planner } from '../planner.js';
import { surveySites } from './survey.js';

/** Plans an area of entities alone, which may be crowds so far apart that one map shows only dots. */
export const planSites: Planner = async (area, data, request) => {
  const survey = surveySites(area);
  if (request.use === 'editor') {
    const { planForEditor } = await import('./editor.js');
    return planForEditor(
      survey,
      data.level.areas.map(({ id }) => id),
    );
  }
  const { planSheet } = await import('./sheet/index.js');
  return planSheet(survey, data, request);
};
