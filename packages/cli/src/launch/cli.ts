#!/usr/bin/env node
import { load } from './chunks.js';

await load<typeof import('../main.js')>('./main.js').main();
