import { readFileSync } from 'node:fs';
import { fromRoot } from '../paths.js';

export const readManifest = (folder = '.') =>
  JSON.parse(readFileSync(fromRoot(`${folder}/package.json`), 'utf8'));

export const SHARED = {
  absWorkingDir: fromRoot(),
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  logLevel: 'warning',
  metafile: true,
};

export const FOR_NODE = {
  ...SHARED,
  platform: 'node',
  target: 'node20',
  external: Object.keys(readManifest().dependencies),
};
