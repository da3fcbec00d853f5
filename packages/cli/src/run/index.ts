// The build makes this a bundle of its own, which a command loads only when it has work to do.
export { startWorker } from '../batch/worker.js';
export { reportFatal } from '../report/fatal.js';
export { divisor } from './divisor.js';
export { extract } from './extract.js';
export { inspect } from './inspect.js';
export { check, convert, thumbnail } from './levels.js';
export { list } from './list.js';
