import type { Importer } from '../../importer.js';
import { FORMATS, hasMapExtension, identify } from './bsp/signatures.js';
import { isGameFolder, isUnpackedPack } from './game/layout.js';

const sources = () => import('./game/sources.js');
const inspection = () => import('./inspect/index.js');

export const quake3: Importer = {
  name: 'quake3',
  bystanders: ['.aas', '.arena', '.map', '.md3', '.roq', '.shader', '.skin'],

  async claimFolder(folder, { report }) {
    if (isGameFolder(folder)) return (await sources()).claimGameFolder(folder, report);
    return isUnpackedPack(folder) ? (await sources()).claimPack(folder, report) : [];
  },

  async claimFile(file, head, { report }) {
    return identify(head, file.name) && (await sources()).claimMap(file, report);
  },

  async followEdits(level, before, { blobs, report }) {
    if (!Object.hasOwn(FORMATS, level.source.format)) return;
    await (await import('./edits/follow.js')).followEdits(level, { level: before, blobs }, report);
  },

  async inspect(file, head, report) {
    if (!identify(head, file.name) && !hasMapExtension(file.name)) return undefined;
    return (await inspection()).inspectMap(file, report);
  },

  async inspectTogether(files) {
    return (await inspection()).inspectMaps(files);
  },
};
