import { flatLevel, levelFiles, spatialLevel } from '#test/builders/levels.js';

export default async () => ({
  flat: await levelFiles('flat', flatLevel()),
  spatial: await levelFiles('spatial', spatialLevel()),
});
