import {
  type Attachment,
  extensionOf,
  kept,
  prefetchFiles,
  type SoundEvent,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import type { LoadContext } from '../../../../importer.js';
import type { ObjectTables } from '../../records/objects.js';
import type { LevelObjects } from '../object-links.js';
import type { Resources } from '../resources.js';

/** Properties that name a schema, and where in their data. A schema is a choice of samples. */
const SCHEMA_PROPERTIES: readonly [SoundEvent, string, number][] = [
  ['loop', 'AmbientHa', 12],
  ['fired', 'ObjSoundN', 0],
];

/** By the names of samples, which are looked for in every folder. English comes first. */
function indexSamples(resources: Resources): Map<string, TreeFile> {
  const files = new Map<string, TreeFile>();
  for (const folder of resources.foldersOf('snd')) {
    const sounds = [...folder.walk()].filter(([path]) => /\.(wav|ogg)$/i.test(path));
    const english = sounds.filter(([path]) => /(^|\/)english\//i.test(path));
    for (const [, file] of [...english, ...sounds])
      kept(files, withoutExtension(file.name).toLowerCase(), () => file);
  }
  return files;
}

function samplesBySchema(tables: ObjectTables): Map<string | undefined, string[]> {
  const names = tables.names();
  return new Map(
    tables.schemaSamples().map(([id, samples]) => [names.get(id)?.toLowerCase(), samples]),
  );
}

/** Attaches the first sample that is found of each schema that an object names. */
export function attachSounds(
  { entities, tables, inheritance }: LevelObjects,
  gamesys: ObjectTables | undefined,
  resources: Resources,
  { blobs, report }: LoadContext,
): Attachment[] {
  const files = indexSamples(resources);
  if (files.size === 0) return [];
  const samples = samplesBySchema(gamesys ?? tables);
  const attachments = new Map<TreeFile, Attachment>();
  let prefetched: Promise<void> | undefined;
  const read = async (file: TreeFile) => {
    // A solid archive is then unpacked once for all of them.
    prefetched ??= prefetchFiles([...attachments.keys()]);
    await prefetched;
    return (await report.salvageAsync('It is left empty.', () => file.read())) ?? new Uint8Array();
  };
  const attach = (id: number, when: SoundEvent, schema = '') => {
    const names = [...(samples.get(schema.toLowerCase()) ?? []), schema];
    const file = names.map((name) => files.get(name.toLowerCase())).find(Boolean);
    const entity = entities.get(id);
    if (!file || !entity) return;
    if (!attachments.has(file)) {
      const key = blobs.addBytes(`attachments/${file.name.toLowerCase()}`, () => read(file));
      const format = extensionOf(file.name) === '.ogg' ? 'Ogg' : 'WAV';
      attachments.set(file, { name: file.name, file: key, properties: { format, schema } });
    }
    entity.sounds = { ...entity.sounds, [when]: attachments.get(file)!.file };
  };
  for (const id of entities.keys()) {
    for (const [when, property, offset] of SCHEMA_PROPERTIES) {
      const schema = inheritance.read(id, property, (data) => data.seek(offset).text(16));
      attach(id, when, schema);
    }
  }
  for (const { source, destination } of tables.links('SoundDesc')) {
    attach(source, 'fired', inheritance.nameOf(destination));
  }
  return [...attachments.values()];
}
