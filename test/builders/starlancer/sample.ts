import { buildBigf, packRefPack } from './archive.js';
import { CONVOY } from './convoy.js';
import { buildMission } from './mission.js';

export const buildSample = () => ({
  'resource.hog': buildBigf([['mission1.dte', packRefPack(buildMission(CONVOY))]]),
});
