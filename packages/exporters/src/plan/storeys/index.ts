import type { Planner } from '../planner.js';

export const planStoreys: Planner = () => {
  throw new Error('Not written yet.');
};
