import { archiveFolder, type ByteOrder, type Reporter, type TreeFile } from '@levelport/core';
import { recogniseContainer } from '../../../containers/index.js';
import { wrappedArchive } from '../../../containers/mac/archives.js';
import { type Resource, readResourceFork } from '../../../containers/mac/resource-fork.js';
import { forksOf } from '../../../containers/mac/sidecars.js';
import { type MacFile, memberOf, unwrapMacFile } from '../../../containers/mac/wrappers.js';
import { scanForFork, withTypesRighted } from './scan.js';

export const WRAPPER_EXTENSION = /\.(rsrc|bin|hqx|binhex|as|msh|macbin)$/i;

/** A download was often wrapped twice, such as MacBinary inside BinHex. */
const MOST_WRAPPERS = 3;

export interface OpenedFile extends MacFile {
  /** The file that holds the fork: the one that was asked for, or one beside it. */
  file: TreeFile;
  forkByteOrder: ByteOrder;
  forkDataBytes: number;
  resources: Resource[];
}

/** Where a world's resources lie, so that they can be written back. */
export type Store =
  | { kind: 'fork'; opened: OpenedFile; owner: TreeFile; title: string }
  | { kind: 'bare'; file: TreeFile }
  | { kind: 'loose'; files: ReadonlyMap<Resource, TreeFile> };

function withResources(file: TreeFile, macFile: MacFile): OpenedFile {
  const { byteOrder, dataBytes, resources } = readResourceFork(macFile.resourceFork);
  return {
    ...macFile,
    file,
    forkByteOrder: byteOrder,
    forkDataBytes: dataBytes,
    resources: withTypesRighted(resources),
  };
}

/** Opens a file in any known container. */
export async function openContainer(
  file: TreeFile,
  report: Reporter,
): Promise<OpenedFile | undefined> {
  let macFile = await unwrapMacFile(await file.reader(), report);
  for (let depth = 1; depth < MOST_WRAPPERS && macFile?.resourceFork.length === 0; depth++) {
    const inner = macFile.dataFork && (await unwrapMacFile(macFile.dataFork, report));
    if (!inner) break;
    macFile = { name: macFile.name, ...inner };
  }
  return macFile && withResources(file, macFile);
}

/** Opens the fork that is kept apart from a file's data. */
export async function openForkOf(
  owner: TreeFile,
  report: Reporter,
): Promise<OpenedFile | undefined> {
  for (const sidecar of forksOf(owner)) {
    const opened = await openContainer(sidecar, report);
    if (opened?.resources.length)
      return { type: owner.mac?.type, creator: owner.mac?.creator, ...opened };
  }
  return undefined;
}

/** Opens a world's fork that lies anywhere within a file. */
export async function openByScan(file: TreeFile): Promise<OpenedFile | undefined> {
  const resourceFork = scanForFork(await file.reader('big'));
  return resourceFork && withResources(file, { container: 'unknown', resourceFork });
}

/** Mac files have no extension, so one is the mark of another format. */
export const isOfOtherFormat = (name: string) =>
  /\.[a-z]\w{1,4}$/i.test(name) && !WRAPPER_EXTENSION.test(name);

/** Whether a wrapper's data fork is for the search to look into: an archive, or another game's file. */
export async function wrapsOtherFile(opened: OpenedFile): Promise<boolean> {
  const { dataFork, file } = opened;
  if (!dataFork?.length) return false;
  const inner = archiveFolder(file, [memberOf(opened, file)]).files()[0]!;
  const isArchive = (await recogniseContainer(inner)) !== undefined;
  return isArchive || isOfOtherFormat(inner.name);
}

/** For looking into a file: tries every way to a fork, whether or not it holds a world. */
export async function openAnyhow(
  file: TreeFile,
  report: Reporter,
): Promise<OpenedFile | undefined> {
  const opened = await openContainer(file, report);
  if (opened) return (await wrappedArchive(memberOf(opened, file), file)) ? undefined : opened;
  return (
    (await openByScan(file)) ?? (file.size === 0 || file.mac ? openForkOf(file, report) : undefined)
  );
}
