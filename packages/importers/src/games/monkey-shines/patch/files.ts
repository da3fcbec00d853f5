// Changed resources go back into the kind of file that they came from.
import { LevelportError, type OutputFile, type TreeFile } from '@levelport/core';
import { withoutResources, withResource } from '../../../containers/mac/resize-fork.js';
import type { Resource } from '../../../containers/mac/resource-fork.js';
import { macBinaryOf, rewrap, spliced } from '../../../containers/mac/rewrap.js';
import { type Store, WRAPPER_EXTENSION } from '../original/open-file.js';

export interface NewResources {
  /** Each is as long as it was. */
  changed: Map<Resource, Uint8Array>;
  /** Screens, by their ids. */
  added: Map<number, Uint8Array>;
  deleted: number[];
}

export interface Stored {
  files: OutputFile[];
  /** The file that holds a resource, or a new screen by its id. */
  pathOf(part: Resource | number): string;
  nextStep: string;
}

type Fork = Extract<Store, { kind: 'fork' }>;

const REPLACE = 'Keep a copy of the world, and put the patched one in its place.';

/** @param start Where these bytes begin in what the resources were read from. */
function overwritten(old: Uint8Array, start: number, { changed }: NewResources): Uint8Array {
  const bytes = Uint8Array.from(old);
  for (const [resource, contents] of changed)
    bytes.set(contents, resource.open().origin.offset! - start);
  return bytes;
}

function refuseResizing({ added, deleted }: NewResources, { location }: TreeFile): void {
  const [id] = [...added.keys(), ...deleted];
  if (id === undefined) return;
  const message =
    'Screens cannot be added or deleted here, since the layout of this file is not known.';
  throw new LevelportError(
    'cannot-patch',
    message,
    { file: location, area: `${id}` },
    'Patch the Mac version of the world.',
  );
}

const inOneFile = (
  path: string,
  contents: Uint8Array,
  nextStep = REPLACE,
  beside: OutputFile[] = [],
): Stored => ({
  files: [{ path, contents }, ...beside],
  pathOf: () => path,
  nextStep,
});

async function asMacBinary({ opened, owner, title }: Fork, fork: Uint8Array): Promise<Stored> {
  const info = await owner.parent.file(`.finf/${owner.name}`)?.reader();
  const noted = info && info.length >= 8 ? { type: info.tag(), creator: info.tag() } : {};
  const { type, creator } = [opened, owner.mac].find((each) => each?.type) ?? noted;
  const data =
    owner === opened.file ? (opened.dataFork?.data ?? new Uint8Array()) : await owner.read();
  const name = opened.name || title.replaceAll(':', '/');
  return inOneFile(
    `${owner.name.replace(/^\._/, '').replace(WRAPPER_EXTENSION, '')}.bin`,
    macBinaryOf({ name, type, creator, data, fork }),
    'The patched world is in MacBinary. Unpack it on the Mac or in the emulator, with StuffIt Expander, and put it in place of the old one.',
  );
}

async function storeFork(store: Fork, resources: NewResources): Promise<Stored> {
  const { file, container, resourceFork, forkByteOrder } = store.opened;
  if (container === 'unknown' || forkByteOrder === 'little') refuseResizing(resources, file);
  const start = resourceFork.origin.offset ?? 0;
  let fork = overwritten(resourceFork.data, start, resources);
  if (resources.deleted.length > 0) fork = withoutResources(fork, 'Plvl', resources.deleted);
  for (const [id, bytes] of resources.added) fork = withResource(fork, 'Plvl', id, bytes);
  if (container === 'unknown')
    return inOneFile(file.name, spliced(await file.read(), start, fork.length, fork));

  const { owner } = store;
  // Only macOS can write a fork that it keeps with the file itself.
  const isNative = file !== owner && file.location === owner.location;
  const isMacBinary = container.startsWith('macbinary') && file === owner;
  if (isNative || (file.archive && !isMacBinary)) return asMacBinary(store, fork);
  const contents = await rewrap(await file.read(), fork);
  if (file === owner) return inOneFile(file.name, contents);

  // A fork beside its file is seen only together with it.
  const beside: OutputFile[] = [];
  for (const path of [owner.name, `.finf/${owner.name}`]) {
    const companion = owner.parent.file(path);
    if (companion) beside.push({ path, contents: await companion.read() });
  }
  const path =
    file.parent.name.toLowerCase() === '.rsrc' ? `${file.parent.name}/${file.name}` : file.name;
  return inOneFile(
    path,
    contents,
    `${REPLACE} Its contents are in ${path}, which may be hidden: copy that too.`,
    beside,
  );
}

export async function storeResources(store: Store, resources: NewResources): Promise<Stored> {
  if (store.kind === 'fork') return storeFork(store, resources);
  if (store.kind === 'bare') {
    refuseResizing(resources, store.file);
    return inOneFile(store.file.name, overwritten(await store.file.read(), 0, resources));
  }
  const pathOf = (part: Resource | number) =>
    typeof part === 'number' ? `lvl_${part}.plvl` : store.files.get(part)!.name;
  const [gone] = [...store.files].filter(
    ([{ type, id }]) => type === 'Plvl' && resources.deleted.includes(id),
  );
  if (gone) {
    const message = 'A patch cannot delete a screen that is a file of its own.';
    throw new LevelportError(
      'cannot-patch',
      message,
      { file: gone[1].location },
      'Delete that file yourself, and patch again.',
    );
  }
  return {
    files: [...resources.changed, ...resources.added].map(([part, contents]) => ({
      path: pathOf(part),
      contents,
    })),
    pathOf,
    nextStep: "Keep a copy of the world's folder, and copy the patched files into it.",
  };
}
