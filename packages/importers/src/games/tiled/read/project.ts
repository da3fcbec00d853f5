import type { Properties, TreeFile } from '@levelport/core';
import { MADE_TYPES, markOfType } from '@levelport/core/formats/tiled';
import { readJson } from './document.js';
import type { Library } from './library.js';
import { readRest } from './remainder.js';

/**
 * What a project says of maps' contents. Its folders, commands and extensions are its machine's.
 * The types that an export made up do not count until they are edited.
 */
export function readProject(file: TreeFile, library: Library): Promise<Properties | undefined> {
  return library.salvage('Its types are left out.', async () => {
    const project = await readJson(file);
    const made = new Set(project.array(MADE_TYPES));
    const own = [project.json('propertyTypes') ?? []]
      .flat()
      .filter((type) => !made.has(markOfType(type)));
    const { properties, compatibilityVersion } = project.raw;
    const propertyTypes = own.length > 0 ? own : undefined;
    const kept = project.wrap({ propertyTypes, properties, compatibilityVersion });
    return readRest(kept, library.files.namedBy(file));
  });
}
