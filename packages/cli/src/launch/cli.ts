#!/usr/bin/env node
import { loadBundle } from './compiled.js';

await loadBundle('commands').main();
