import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describeFileError, type TreeFile } from '@levelport/core';
import type { FileSystem, SevenZipModuleFactory } from '7z-wasm';
import { isInArchive } from '../../shared/files.js';

export interface Run {
  /** Members to work on, by their exact names. The default is all. */
  members?: readonly string[];
  /** Gets the standard output. The chunk is good only during the call. Throwing ends the run. */
  write(chunk: Uint8Array): void;
}

type Transfer = (
  stream: unknown,
  heap: Int8Array,
  at: number,
  size: number,
  from: number,
) => number;

/** The part of Emscripten's files that the package's types leave out. */
interface VirtualFile {
  usedBytes: number;
  stream_ops: { read?: Transfer; write?: Transfer };
}

const [ARCHIVE, MEMBER_LIST] = ['/archive', '/members'];

let program: { start: SevenZipModuleFactory; code: WebAssembly.Module } | undefined;

/** Compiled once. Each run gets a new instance, since a run that was ended leaves it unusable. */
function startInstance(printErr: (line: string) => void) {
  const load = createRequire(import.meta.url);
  program ??= {
    start: load('7z-wasm'),
    code: new WebAssembly.Module(readFileSync(load.resolve('7z-wasm/7zz.wasm'))),
  };
  const { start, code } = program;
  const options = {
    printErr,
    stdin: () => null as never,
    instantiateWasm: (imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void) =>
      done(new WebAssembly.Instance(code, imports)),
  };
  return start(options);
}

const viewOf = (heap: Int8Array, at: number, size: number) => new Uint8Array(heap.buffer, at, size);

/** Shows 7-Zip one file of the disk, and nothing else of it. Gives the way to close it. */
function mountFromDisk(files: FileSystem, { address, location, size }: TreeFile): () => void {
  let descriptor: number;
  try {
    descriptor = openSync(address[0]!, 'r');
  } catch (error) {
    throw describeFileError(error, 'read', location);
  }
  files.writeFile(ARCHIVE, '');
  const { node } = files.lookupPath(ARCHIVE) as unknown as { node: VirtualFile };
  const read: Transfer = (_, heap, at, length, position) =>
    position < size ? readSync(descriptor, viewOf(heap, at, length), 0, length, position) : 0;
  node.usedBytes = size;
  node.stream_ops = { ...node.stream_ops, read };
  return () => closeSync(descriptor);
}

function mountFromMemory(files: FileSystem, bytes: Uint8Array): undefined {
  const stream = files.open(ARCHIVE, 'w');
  files.write(stream, bytes, 0, bytes.length, 0, true);
  files.close(stream);
}

/**
 * Runs 7-Zip's command line, compiled to WebAssembly, on one archive. It writes no file.
 * @returns In `complaint`, what it said if it failed.
 */
export async function runSevenZip(
  command: readonly string[],
  archive: TreeFile | Uint8Array,
  { members, write }: Run,
): Promise<{ complaint?: string }> {
  const input = 'address' in archive && isInArchive(archive) ? await archive.read() : archive;
  const said: string[] = [];
  const { FS: files, callMain } = await startInstance((line) => said.push(line));
  let stopped: unknown;
  const output = (files as unknown as { streams: VirtualFile[] }).streams[1]!;
  output.stream_ops = {
    write(_, heap, at, length) {
      try {
        write(viewOf(heap, at, length));
      } catch (error) {
        stopped = error;
        throw error;
      }
      return length;
    },
  };
  // A password of our own keeps it from asking for one. `-spd` takes names without wildcards.
  const args = [...command, '-pnone', '-spd', '-ssc', '-sccUTF-8', '-scsUTF-8', '-bsp0', ARCHIVE];
  if (members) files.writeFile(MEMBER_LIST, members.map((name) => `"${name}"\n`).join(''));

  const close = 'address' in input ? mountFromDisk(files, input) : mountFromMemory(files, input);
  // biome-ignore lint/style/noRestrictedGlobals: the program sets our exit status, which is undone.
  const [host, { exitCode }] = [process, process];
  let status: unknown;
  try {
    status = callMain(members ? [...args, `@${MEMBER_LIST}`] : args);
  } catch {
    // This build cannot catch its own exceptions, which damaged and encrypted archives raise.
    status = 'aborted';
  } finally {
    host.exitCode = exitCode;
    close?.();
  }
  if (stopped) throw stopped;
  return status === 0 ? {} : { complaint: summarise(said) };
}

function summarise(lines: string[]): string {
  const causes = lines
    .map((line) =>
      line
        .replace(/^(Open )?ERRORS?:|\/archive\s*:?/g, '')
        .split(' : ')[0]!
        .trim(),
    )
    .filter(Boolean);
  return [...new Set(causes)].slice(0, 3).join('; ') || '7-Zip gave up on it';
}
