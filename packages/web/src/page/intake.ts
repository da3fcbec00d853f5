// From a drop or a file dialog to files with their paths.
import type { GivenFile } from '../messages.js';
import { perform } from './activity.js';
import { element } from './dom.js';
import { announce } from './notes.js';

type Taker = (files: GivenFile[]) => void;

const takers = new WeakMap<Element, Taker>();

const given = (file: File): GivenFile => ({
  name: file.webkitRelativePath || file.name,
  bytes: file,
});

function unreadable(where: string, { message }: DOMException): [] {
  announce([
    { severity: 'error', code: 'read-failed', where, message: `Cannot read it: ${message}` },
  ]);
  return [];
}

async function filesIn(entry: FileSystemEntry, signal: AbortSignal): Promise<GivenFile[]> {
  const name = entry.fullPath.slice(1);
  const files: GivenFile[][] = [];
  try {
    if (entry.isFile) {
      const file = entry as FileSystemFileEntry;
      return [{ name, bytes: await new Promise<File>(file.file.bind(file)) }];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    while (!signal.aborted) {
      const some = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
      if (some.length === 0) break;
      files.push(...(await Promise.all(some.map((inner) => filesIn(inner, signal)))));
    }
  } catch (error) {
    unreadable(name, error as DOMException);
  }
  return files.flat();
}

function handOver(files: GivenFile[], take: Taker): void {
  if (files.length > 0) take(files);
  else announce([{ severity: 'error', code: 'no-level', message: 'That folder holds no file.' }]);
}

function takeDrop({ items }: DataTransfer, take: Taker): Promise<void> {
  // A drop can be asked for its items only during its event.
  const dropped = [...items]
    .filter(({ kind }) => kind === 'file')
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile()! }));
  return perform({ title: 'Listing the files', hint: '' }, async ({ signal }) => {
    const files = await Promise.all(
      dropped.map(({ entry, file }) => (entry?.isDirectory ? filesIn(entry, signal) : given(file))),
    );
    if (!signal.aborted) handOver(files.flat(), take);
  });
}

/** Makes `zone` take drops. The innermost zone under the pointer gets them. */
export function acceptDrops(zone: Element, take: Taker): void {
  zone.classList.add('zone');
  takers.set(zone, take);
}

/** A real file input, dressed as a button. */
export function chooser(label: string, kind: 'files' | 'folder', take: Taker, look = '') {
  const input = element('input', {
    type: 'file',
    className: 'unseen',
    multiple: true,
    webkitdirectory: kind === 'folder',
    onchange() {
      handOver([...input.files!].map(given), take);
      input.value = '';
    },
  });
  return element('label', { className: `button ${look}` }, input, label);
}

/** @param fallback The zone for a drop that misses them all. */
export function setUpDrops(fallback: () => Element): void {
  let lit: Element | undefined;
  const light = (zone?: Element) => {
    lit?.classList.remove('lit');
    zone?.classList.add('lit');
    lit = zone;
  };
  const zoneOf = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return undefined;
    event.preventDefault();
    return (event.target as Element).closest?.('.zone') ?? fallback();
  };
  addEventListener('dragover', (event) => light(zoneOf(event)));
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || light());
  addEventListener('drop', (event) => {
    const zone = zoneOf(event);
    light();
    if (zone) void takeDrop(event.dataTransfer!, takers.get(zone)!);
  });
}
