export { claimPortWorld, claimSoundWorlds } from './claim.js';
export { inspectPortWorld } from './inspect.js';
