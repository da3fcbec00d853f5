import {
  ByteReader,
  type FlatEntity,
  isSameBytes,
  type OutputFile,
  Reporter,
  type TreeFile,
  type Vec2,
} from '@levelport/core';
import type { Edit } from '../../../patch/patcher.js';
import { isSectorOfMap, sectorId, sectorOfTile } from '../coordinates.js';
import type { MapRecords } from '../records/map.js';
import { readSector } from '../records/sector.js';
import type { GameTables } from '../tables/game-tables.js';
import { blankSector, SectorFile } from './sector-file.js';

/** An edit that the game cannot hold. Whoever catches it knows its place. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly hint = 'Undo that edit.',
  ) {
    super(message);
  }
}

/** Does some work on a part of the level, and reports its refusal there. */
export function tryOn(part: { refuse(message: string, hint?: string): void }, work: () => void) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    part.refuse(error.message, error.hint);
  }
}

/** An edit whose file is not settled yet. */
export type Change = Omit<Edit, 'file'>;

/** What the next steps depend on. */
export type Consequence = 'blocking' | 'ground' | 'mobs' | 'creature' | 'exit' | 'shop';

/** The patched files of one map, as they take shape. */
export class Draft {
  readonly edits: Edit[] = [];
  readonly consequences = new Set<Consequence>();
  /** The files of the mobs that were deleted. */
  readonly removed: TreeFile[] = [];
  /** Where the game looks for the map's files, below a module. */
  readonly folder: string;
  readonly #sectors = new Map<number, SectorFile>();
  readonly #others = new Map<string, Uint8Array>();

  private constructor(
    readonly records: MapRecords,
    readonly tables: GameTables,
    folder: string | undefined,
  ) {
    this.folder = folder === undefined ? '' : `maps/${folder}/`;
  }

  /** @param folder The name of the map's folder, if that is known. */
  static async open(records: MapRecords, tables: GameTables, folder?: string): Promise<Draft> {
    const draft = new Draft(records, tables, folder);
    for (const { file, sector, data } of records.sectors) {
      const path = draft.folder + file.name;
      draft.#sectors.set(sectorId(sector), new SectorFile(path, await file.read(), data));
    }
    return draft;
  }

  checkOnMap(tile: Vec2): void {
    const { size } = this.records;
    const isInside = tile.every((value, axis) => value >= 0 && value < size[axis]!);
    if (isInside && isSectorOfMap(sectorOfTile(tile))) return;
    throw new Refusal(`Tile ${tile} is beyond the map, which has ${size.join(' x ')} tiles.`);
  }

  sectorWithId(id: number): SectorFile | undefined {
    return this.#sectors.get(id);
  }

  /** The sector of a tile, which is made if the map has none there. */
  sectorAt(tile: Vec2): SectorFile {
    const id = sectorId(sectorOfTile(tile));
    const known = this.#sectors.get(id);
    if (known) return known;
    this.checkOnMap(tile);
    const [name, { isWhole, folder }] = [`${id}.sec`, this.records];
    if (!isWhole) {
      const hint = "Convert and patch the map's folder instead.";
      throw new Refusal(`Tile ${tile} is beyond this one sector.`, hint);
    }
    if (folder.file(name)) throw new Refusal(`Tile ${tile} is in ${name}, which is damaged.`);
    const bytes = blankSector();
    const data = readSector(new ByteReader(bytes, {}), new Reporter());
    const made = new SectorFile(this.folder + name, bytes, data, true);
    this.#sectors.set(id, made);
    const sector = sectorOfTile(tile);
    this.note(made.path, { kind: 'added', text: `added sector ${sector}`, details: { sector } });
    this.consequences.add('ground').add('blocking');
    return made;
  }

  put(path: string, bytes: Uint8Array): void {
    this.#others.set(path, bytes);
  }

  note(file: string, ...changes: Change[]): void {
    for (const change of changes) this.edits.push({ ...change, file });
  }

  get files(): OutputFile[] {
    const sectors = [...this.#sectors.values()].flatMap(({ path, bytes, before, isNew }) =>
      isNew || !isSameBytes(bytes, before) ? { path, contents: bytes } : [],
    );
    return [...sectors, ...[...this.#others].map(([path, contents]) => ({ path, contents }))];
  }
}

export function labelOf({ name, class: kind, properties: { prototype } }: FlatEntity): string {
  if (name) return name;
  if (prototype !== undefined) return `${kind} ${prototype}`;
  return kind ? `a ${kind}` : 'an object without a class';
}
