import { load } from './chunks.js';

export default load<typeof import('../batch/worker.js')>('./worker.js').startWorker();
