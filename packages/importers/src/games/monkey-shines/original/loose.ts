import {
  ByteReader,
  type Folder,
  LevelportError,
  prefetchFiles,
  type Reporter,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import { START_SCREEN } from '@levelport/core/formats/monkey-shines';
import type { Resource } from '../../../containers/mac/resource-fork.js';
import type { Source } from '../../../importer.js';
import { filesWithExtension } from '../../../shared/files.js';
import { worldSource } from './sources.js';

const idInName = ({ name }: TreeFile) => /(?:(?<=_)-)?\d{1,5}(?=\.plvl$)/i.exec(name)?.[0];

/** A world as the port's translator takes it: `lvl_<id>.plvl` files and one `<name>.wrld`. */
async function readLooseResources(folder: Folder, report: Reporter) {
  const screens = filesWithExtension(folder, '.plvl');
  const headers = filesWithExtension(folder, '.wrld');
  await prefetchFiles([...screens, ...headers]);
  const resources: Resource[] = [];
  const stored = new Map<Resource, TreeFile>();
  const add = async (file: TreeFile, type: string, id: number) => {
    const bytes = await file.read();
    const origin = { file: file.location, structure: `${type} ${id}` };
    resources.push({ type, id, open: () => new ByteReader(bytes, origin, 'big') });
    stored.set(resources.at(-1)!, file);
  };
  for (const file of screens) {
    const id = idInName(file) ?? (screens.length === 1 ? START_SCREEN : undefined);
    if (id !== undefined) await add(file, 'Plvl', Number(id));
    else {
      const message = "The screen is left out, since its name does not give the screen's id.";
      report.warn('file-skipped', message, { file: file.location }, 'Name it lvl_<id>.plvl.');
    }
  }
  resources.sort((a, b) => a.id - b.id);
  if (headers[0]) await add(headers[0], 'WrLd', 0);
  for (const { location } of headers.slice(1)) {
    const message = `A folder holds one world, so only the header ${headers[0]?.name} is used.`;
    report.warn('file-skipped', message, { file: location });
  }
  return { resources, stored, header: headers[0], files: [...screens, ...headers] };
}

export async function claimLooseWorld(
  folder: Folder,
  report: Reporter,
): Promise<Source | undefined> {
  const { resources, stored, header, files } = await readLooseResources(folder, report);
  if (!resources.some(({ type }) => type === 'Plvl')) return undefined;

  const id =
    (folder.archive && !folder.parent ? withoutExtension(folder.name) : folder.name) || 'world';
  const source = worldSource({
    home: folder,
    id,
    title: header ? withoutExtension(header.name) : id,
    format: 'loose-resources',
    found: 'in loose files',
    resources,
    location: folder.location,
    store: { kind: 'loose', files: stored },
  });
  const locations = new Set(files.map(({ location }) => location));
  return { ...source, covers: ({ location }) => locations.has(location) };
}

/** One file stands for the whole world in its folder. */
export async function claimLooseFile(file: TreeFile, report: Reporter): Promise<Source> {
  const source = await claimLooseWorld(file.parent, report);
  if (source) return source;
  const message = 'No screens lie beside this file, and a header alone holds no level.';
  const hint = 'Put the files lvl_<id>.plvl of the world in the same folder.';
  throw new LevelportError('no-level', message, { file: file.location }, hint);
}
