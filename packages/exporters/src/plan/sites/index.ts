import type { Planner } from '../planner.js';

export const planSites: Planner = () => {
  throw new Error('Not written yet.');
};
