import { attemptAsync, LevelportError, type TreeFile, withoutExtension } from '@levelport/core';
import { SIDECAR_FILE } from '@levelport/core/formats/tiled';
import type { Importer, Source } from '../../importer.js';
import { filesWithExtension } from '../../shared/files.js';
import { identify } from './identify.js';

const sources = () => import('./sources.js');

function mapSource(file: TreeFile, format: string): Source {
  const id = withoutExtension(file.name);
  return {
    game: 'tiled',
    format,
    evidence: `a Tiled map in ${format === 'tmx' ? 'XML' : 'JSON'}`,
    home: file,
    levels: [
      {
        id,
        title: id,
        load: async (context) => (await import('./load.js')).loadMap(file, context),
        asPlan: async () => (await import('./plan/exports.js')).barePlanOf(file),
      },
    ],
  };
}

export const tiled: Importer = {
  name: 'tiled',
  reachesFar: true,
  bystanders: ['.tiled-project', '.tiled-session', '.tj', '.tsj', '.tsx', '.tx'],

  async claimFolder(folder, { report }) {
    const sidecar = folder.file(SIDECAR_FILE);
    const exported = sidecar && (await (await sources()).exportedSource(sidecar, report));
    if (exported) return [exported];
    // Worlds are claimed ahead of the folder's other files, so that they get to cover their maps.
    const worlds: Source[] = [];
    for (const file of filesWithExtension(folder, '.world')) {
      if ((await identify(file)) !== 'world') continue;
      // A damaged world is reported when its own turn comes.
      const world = await attemptAsync(async () => (await sources()).worldSource(file));
      if (world) worlds.push(world);
    }
    return worlds;
  },

  async claimFile(file, head, { named, report }) {
    const kind = await identify(file, head);
    if (!kind) return undefined;
    const sidecar = named && file.parent.file(SIDECAR_FILE);
    const exported = sidecar && (await (await sources()).exportedSource(sidecar, report, file));
    if (exported) return exported;
    if (kind === 'world') return (await sources()).worldSource(file);
    if (kind === 'tmx' || kind === 'tmj') return mapSource(file, kind);
    if (!named) return undefined;
    throw new LevelportError(
      'no-level',
      `This is a Tiled ${kind}, which holds no map.`,
      { file: file.location },
      'Give a map or a world that uses it, or their folder.',
    );
  },

  async review(level, context) {
    if (level.source.game !== 'tiled' || context.artOnly) return;
    (await import('./level/stated-rules.js')).takeStatedRules(level, context);
  },

  async inspect(file, head, report) {
    const kind = await identify(file, head);
    if (kind === 'world') return (await import('./inspect.js')).inspectWorld(file);
    if (kind !== 'tmx' && kind !== 'tmj') return undefined;
    return (await import('./inspect.js')).inspectMap(file, kind, report);
  },
};
