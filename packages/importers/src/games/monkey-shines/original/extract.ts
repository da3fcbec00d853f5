import {
  encodePng,
  kept,
  type OutputFile,
  type Reporter,
  safeName,
  type TreeFile,
  UniqueNames,
} from '@levelport/core';
import { type OpenedFile, openAnyhow } from './open-file.js';
import { isPicture, openResourcePicture } from './pictures.js';

export async function extractMacFile(file: TreeFile, report: Reporter) {
  const opened = await openAnyhow(file, report);
  return opened && partsOf(opened, report);
}

/** The data fork, and each resource as `<type>/<id> <name>.bin`; a picture also as a PNG. */
async function* partsOf(opened: OpenedFile, report: Reporter): AsyncIterable<OutputFile> {
  // Types such as ICN# and icn# differ only in case.
  const topNames = new UniqueNames();
  if (opened.dataFork?.length) {
    const path = topNames.take(safeName(opened.name ?? 'data fork'));
    yield { path, contents: opened.dataFork.data };
  }
  const folders = new Map<string, string>();
  const stems = new UniqueNames();
  for (const resource of opened.resources) {
    const { type, id, name } = resource;
    const reader = report.salvage('The resource is left out.', resource.open);
    if (!reader) continue;
    const folder = kept(folders, type, () => topNames.take(safeName(type)));
    const stem = stems.take(`${folder}/${safeName(name ? `${id} ${name.slice(0, 48)}` : `${id}`)}`);
    yield { path: `${stem}.bin`, contents: reader.data };
    if (!isPicture(resource)) continue;
    const pixels = await report.salvageAsync('No PNG is written for it.', async () =>
      openResourcePicture(resource, report).decode(),
    );
    if (pixels) yield { path: `${stem}.png`, contents: await encodePng(pixels) };
  }
}
