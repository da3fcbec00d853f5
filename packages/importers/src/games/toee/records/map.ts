import {
  type ByteReader,
  compareText,
  counted,
  type Folder,
  LevelportError,
  listSome,
  prefetchFiles,
  type Reporter,
  readTextOrWarn,
  type TreeFile,
  type Vec2,
} from '@levelport/core';
import { Digest } from '../../../shared/digest.js';
import { filesWithExtension, hasExtension } from '../../../shared/files.js';
import {
  isSectorOfMap,
  MOST_SECTORS_ACROSS,
  type SectorFileKind,
  sectorId,
  sectorInName,
  USUAL_MAP_SIZE,
} from '../coordinates.js';
import type { ToeeGlobalLight } from '../properties.js';
import { integerIn } from '../tables/text-tables.js';
import {
  type PathNode,
  readFogHints,
  readGlobalLight,
  readMapProperties,
  readMob,
  readPathNodes,
  readWaterDepths,
} from './map-files.js';
import type { GameObject } from './object.js';
import { readSector, type Sector } from './sector.js';

/** What one file says of one sector. */
export interface SectorPart<Data> {
  file: TreeFile;
  sector: Vec2;
  data: Data;
}

/** What `map.prp` and `mapinfo.txt` say. */
export interface MapHeader {
  folder: Folder;
  size: Vec2;
  groundArt?: number;
  info: Map<string, string>;
}

/** A map folder in the game's own terms. */
export interface MapRecords extends MapHeader {
  /** Not so for a single sector, whose neighbours are unknown. */
  isWhole: boolean;
  /** Not so if one is too damaged to read, either. Where there is none, the ground is then unknown. */
  hasAllSectors: boolean;
  sectors: SectorPart<Sector>[];
  water: SectorPart<Uint8Array>[];
  fogHints: SectorPart<Uint16Array[]>[];
  mobs: { file: TreeFile; object: GameObject }[];
  pathNodes: PathNode[];
  globalLight?: ToeeGlobalLight;
  /** Where the editor opens the map. */
  editorStart?: Vec2;
  /** Of the binary files that these were read from. */
  digest: string;
}

/** Reads the files of a map folder. Each may be missing, and a damaged one costs only itself. */
export class MapFolder {
  readonly #digest = new Digest();

  constructor(
    private readonly folder: Folder,
    private readonly report: Reporter,
  ) {}

  async readAll(): Promise<MapRecords> {
    await prefetchFiles(this.folder.files());
    this.#reportStrays();
    const nodeFile = this.folder.file('pathnodenew.pnd') ?? this.folder.file('pathnode.pnd');
    const [x, y] = (await this.#lines('startloc.txt')).map((line) => integerIn(line));
    const [ground, sectors] = [await this.readGround(), await this.readSectors()];
    const named = this.folder.files().map(({ name }) => sectorInName(name, 'sector'));
    const ids = named.flatMap((sector) =>
      sector && isSectorOfMap(sector) ? sectorId(sector) : [],
    );
    return {
      ...ground,
      isWhole: true,
      hasAllSectors: sectors.length === new Set(ids).size,
      sectors,
      mobs: await this.readMobs(),
      pathNodes: (await this.#read(nodeFile, 'path nodes', readPathNodes)) ?? [],
      ...(x !== undefined && y !== undefined && { editorStart: [x, y] }),
      digest: this.#digest.value,
    };
  }

  async readHeader(): Promise<MapHeader> {
    const { folder } = this;
    const properties = await this.#read(folder.file('map.prp'), 'properties', readMapProperties);
    const info = new Map<string, string>();
    for (const line of await this.#lines('mapinfo.txt')) {
      const [key = '', value] = line.split(':');
      if (value !== undefined) info.set(key.trim().toLowerCase(), value.trim());
    }
    return {
      folder,
      size: properties?.size ?? USUAL_MAP_SIZE,
      groundArt: integerIn(info.get('ground')) ?? properties?.groundArt,
      info,
    };
  }

  /** All but the sectors and what stands on them. @param only Leaves out every other sector's. */
  async readGround(only?: Vec2) {
    return {
      ...(await this.readHeader()),
      water: await this.#readParts('water', 'water depths', readWaterDepths, only),
      fogHints: await this.#readParts('fogHints', 'fog hints', readFogHints, only),
      globalLight: await this.#read(
        this.folder.file('global.lit'),
        'global light',
        readGlobalLight,
      ),
    };
  }

  readSectors(): Promise<SectorPart<Sector>[]> {
    return this.#readParts('sector', 'sector', (reader) => readSector(reader, this.report));
  }

  async readMobs(): Promise<MapRecords['mobs']> {
    const files = filesWithExtension(this.folder, '.mob');
    const keyed = files.map((file) => ({ file, key: file.name.toUpperCase() }));
    const mobs: MapRecords['mobs'] = [];
    for (const { file } of keyed.sort((a, b) => compareText(a.key, b.key))) {
      const object = await this.#read(file, 'object', readMob);
      if (object) mobs.push({ file, object });
    }
    return mobs;
  }

  async #readParts<Data>(
    kind: SectorFileKind,
    structure: string,
    parse: (reader: ByteReader) => Data,
    only?: Vec2,
  ): Promise<SectorPart<Data>[]> {
    const parts = new Map<number, SectorPart<Data>>();
    for (const file of this.folder.files()) {
      const sector = sectorInName(file.name, kind);
      if (!sector || (only && sectorId(only) !== sectorId(sector))) continue;
      const data = await this.#read(file, structure, (reader) => {
        if (!isSectorOfMap(sector)) throw offTheMap(file, sector);
        return parse(reader);
      });
      if (data) parts.set(sectorId(sector), { file, sector, data });
    }
    return [...parts].sort(([a], [b]) => a - b).map(([, part]) => part);
  }

  async #read<T>(file: TreeFile | undefined, structure: string, parse: (reader: ByteReader) => T) {
    if (!file) return undefined;
    return this.report.salvageAsync(`${file.name} is left out of the map.`, async () => {
      const reader = await file.reader();
      this.#digest.add(file.name.toLowerCase(), reader.data);
      return parse(reader.take(reader.length, structure));
    });
  }

  async #lines(name: string): Promise<string[]> {
    const loss = `${name} is left out of the map.`;
    return (await readTextOrWarn(this.folder.file(name), loss, this.report)).split('\n');
  }

  #reportStrays(): void {
    const names = this.folder.files().map(({ name }) => name);
    const strays = names.filter(
      (name) => hasExtension(name, '.sec') && !sectorInName(name, 'sector'),
    );
    if (strays.length === 0) return;
    this.report.info(
      'file-skipped',
      `As in the game, the map is without ${counted(strays.length, '.sec file')} not named by a number: ${listSome(strays)}.`,
      { file: this.folder.location },
      'Give such a file by itself to see what it holds.',
    );
  }
}

function offTheMap(file: TreeFile, [x, y]: Vec2): LevelportError {
  return new LevelportError(
    'limit-exceeded',
    `The name stands for sector (${x}, ${y}); the limit is ${MOST_SECTORS_ACROSS} sectors each way.`,
    { file: file.location },
    'Give the file its first name back: the number is y * 67108864 + x.',
  );
}
