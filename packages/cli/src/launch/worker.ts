import { loadBundle } from './compiled.js';

export default loadBundle('work').startWorker();
