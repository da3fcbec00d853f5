import {
  attemptAsync,
  counted,
  extensionOf,
  findSignature,
  LevelportError,
  listSome,
  Reporter,
  type TreeFile,
} from '@levelport/core';
import { isSidecar, ownerOf } from '../../../containers/mac/sidecars.js';
import { CONTAINER_NAMES } from '../../../containers/mac/wrappers.js';
import type { SearchContext, Source } from '../../../importer.js';
import {
  isOfOtherFormat,
  type OpenedFile,
  openByScan,
  openContainer,
  openForkOf,
  wrapsOtherFile,
} from './open-file.js';
import { carveResources, hasScreens, opensFork } from './scan.js';
import { namesOf, sourceOfFork, worldSource } from './sources.js';

const [SEARCHED_WHOLE_BYTES, OPENING_BYTES] = [32 * 2 ** 20, 4096];

const KEEP_THE_FORK =
  'A Monkey Shines world lives in its resource fork, which most copying drops. Give levelport ' +
  'the original download (.sit, .bin, .hqx or .zip), or the folder that `unar` unpacks it to.';

/** For a file that starts like one of the containers. */
export async function claimContainer(
  file: TreeFile,
  { named, report }: SearchContext,
): Promise<Source | undefined> {
  // macOS leaves a sidecar beside all sorts of files. Unless it holds a world, it is litter.
  const mayBeLitter = !named && isSidecar(file);
  if (mayBeLitter && ownerOf(file)?.size !== 0 && findSignature(await file.read(), 'Plvl') < 0) {
    return undefined;
  }
  let opened: OpenedFile | undefined;
  try {
    opened = await openContainer(file, report);
  } catch (error) {
    // What passed for a container may be the unknown wrapper of a Windows world.
    const source = isWindowsWorld(file) && (await claimByScan(file, true));
    if (source) return source;
    throw error;
  }
  if (!opened) return undefined;
  if (hasScreens(opened.resources)) return sourceOfFork(opened);
  if (mayBeLitter || (await wrapsOtherFile(opened))) return undefined;
  const source = await claimByScan(file, isWindowsWorld(file));
  if (source) return source;
  throw noWorldIn(opened);
}

/** For an empty file, whose content can only be in a fork beside it. */
export async function claimEmptyFile(
  file: TreeFile,
  context: SearchContext,
): Promise<Source | undefined> {
  const source = await claimByFork(file, context);
  if (source || !context.named || isOfOtherFormat(file.name)) return source;
  const message = 'The file is empty, and no resource fork lies beside it.';
  throw new LevelportError('no-level', message, { file: file.location }, KEEP_THE_FORK);
}

/** For a file that nothing else has claimed. */
export async function claimUnknown(
  file: TreeFile,
  context: SearchContext,
): Promise<Source | undefined> {
  const { named } = context;
  const place = { file: file.location };
  // A search meets the sidecar itself.
  const byFork = (named || file.mac) && (await claimByFork(file, context));
  if (byFork) return byFork;
  if (!named && !(await isWorthReading(file))) return undefined;
  const source =
    (await claimContainer(file, context)) ||
    (await claimByScan(file, named || isWindowsWorld(file)));
  if (source || !isWindowsWorld(file)) return source;

  const bytes = await file.read();
  const [first, last] = [bytes.subarray(0, 32), bytes.subarray(-32)].map((part) =>
    Array.from(part, (byte) => byte.toString(16).padStart(2, '0')).join(''),
  );
  throw new LevelportError(
    'unsupported-format',
    `No resource fork and no screen was found in these ${bytes.length} bytes, which start with ${first} and end with ${last}.`,
    place,
    'The layout of .msh is not known. If this is a Monkey Shines world, please report this ' +
      'message, and try its Mac version.',
  );
}

const isWindowsWorld = (file: TreeFile) => extensionOf(file.name) === '.msh';

/** A disc holds too much to read all of it, so there a file's opening decides. */
async function isWorthReading(file: TreeFile): Promise<boolean> {
  if (isWindowsWorld(file) || (file.archive?.size ?? 0) <= SEARCHED_WHOLE_BYTES) return true;
  return opensFork(await file.readRange(0, OPENING_BYTES), file.size);
}

async function claimByFork(file: TreeFile, { named, report }: SearchContext) {
  // In a search, a sidecar's faults are reported when it is met itself. A packed fork is never met.
  await file.mac?.fork?.read();
  const opened = named
    ? await openForkOf(file, report)
    : await attemptAsync(() => openForkOf(file, new Reporter()));
  if (opened && hasScreens(opened.resources)) return sourceOfFork(opened, file);
  if (opened && named) throw noWorldIn(opened);
  return undefined;
}

/** @param carve Whether to go on to the last resort, screens without a fork. */
async function claimByScan(file: TreeFile, carve: boolean): Promise<Source | undefined> {
  const opened = await openByScan(file);
  if (opened) return sourceOfFork(opened);
  const resources = carve ? carveResources(await file.reader()) : [];
  if (resources.length === 0) return undefined;
  return worldSource({
    ...namesOf(file),
    format: 'bare-screens',
    idsAreLost: true,
    found: 'found by their length alone',
    caveat:
      'No whole resource fork was found, so the file is cut off or of an unknown layout. The ' +
      'screens were told by their length. Their ids and the art are lost: they are numbered in ' +
      'the order of the file, and which door is which is a guess.',
    resources,
    location: file.location,
    store: { kind: 'bare', file },
  });
}

function noWorldIn({ file, container, resourceFork, resources }: OpenedFile): LevelportError {
  const place = { file: file.location };
  if (resourceFork.length === 0) {
    const message = `This ${CONTAINER_NAMES[container]} file has no resource fork.`;
    return new LevelportError('no-level', message, place, KEEP_THE_FORK);
  }
  const types = listSome([...new Set(resources.map(({ type }) => type))], 6);
  const holds =
    resources.length > 0 ? `${counted(resources.length, 'resource')} (${types})` : 'nothing';
  return new LevelportError(
    'no-level',
    `The resource fork has no screens (Plvl), so this is no Monkey Shines world. It holds ${holds}.`,
    place,
    'The game\'s own worlds are the files "Bonzo World 1" to "Bonzo World 5". ' +
      '`levelport inspect` lists the resources, and `levelport extract` writes them.',
  );
}
