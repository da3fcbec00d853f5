import { rm } from 'node:fs/promises';
import { bundle } from './build/bundle.js';
import { writeNotices } from './build/notices.js';
import { writeTypes } from './build/types.js';
import { buildWeb } from './build/web.js';
import { generateSources } from './generate/index.js';
import { fromRoot } from './paths.js';

await generateSources();
await rm(fromRoot('dist'), { recursive: true, force: true });
await Promise.all([bundle(), buildWeb()]);
writeNotices();
if (!process.argv.includes('--no-types')) writeTypes();
