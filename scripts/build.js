import { rmSync } from 'node:fs';
import { bundle } from './build/bundle.js';
import { writeNotices } from './build/notices.js';
import { writeTypes } from './build/types.js';
import { generateSources } from './generate/index.js';
import { fromRoot } from './paths.js';

await generateSources();
rmSync(fromRoot('dist'), { recursive: true, force: true });
writeNotices(await bundle());
if (!process.argv.includes('--no-types')) writeTypes();
