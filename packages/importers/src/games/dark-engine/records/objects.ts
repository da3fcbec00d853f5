import {
  type ByteReader,
  checkLimit,
  decodeWindows1252,
  kept,
  type Place,
  type Reporter,
  type Vec3,
} from '@levelport/core';
import { readAngles } from './brushes.js';
import { MOST_NUMBERED, readTable } from './tables.js';
import type { TagFile } from './tag-file.js';

export interface ObjectLink {
  id: number;
  source: number;
  destination: number;
}

export interface Placement {
  position: Vec3;
  /** Bank, pitch and heading, with 65536 to a turn. */
  angles: Vec3;
}

/** What an object inherits from. */
export interface Ancestry {
  archetype?: number;
  /** The strongest first. */
  metaproperties: number[];
}

const LINK_BYTES = 14;
/** Over all the chunks of one file. A whole gamesys has about 40,000. */
const MOST_RECORDS = 2 ** 20;

export const readCountedText = (reader: ByteReader) => reader.text(reader.u32(), decodeWindows1252);

/**
 * The objects of one file. Placed objects have positive ids and archetypes negative ones. A damaged
 * chunk costs a warning and the records from the damage on.
 */
export class ObjectTables {
  readonly #properties = new Map<string, Map<number, ByteReader>>();
  #recordCount = 0;

  constructor(
    readonly tags: TagFile,
    private readonly report: Reporter,
  ) {}

  /** Each object's own value of a property, unparsed. */
  property(name: string): ReadonlyMap<number, ByteReader> {
    const read = () =>
      new Map(this.#records(`P$${name}`, (from) => [from.i32(), from.take(from.u32())] as const));
    return kept(this.#properties, name, read);
  }

  links(kind: string): ObjectLink[] {
    return this.#records(`L$${kind}`, (reader) => {
      const link = reader.take(LINK_BYTES);
      return { id: link.u32(), source: link.i32(), destination: link.i32() };
    });
  }

  /** What links of a kind carry, by the link's id. */
  linkData<T>(kind: string, read: (data: ByteReader) => T): Map<number, T> {
    let size: number | undefined;
    const readRecord = (reader: ByteReader): [number, T][] => {
      if (size !== undefined) return [[reader.u32(), read(reader.take(size))]];
      size = reader.u32();
      return [];
    };
    return new Map(this.#records(`LD$${kind.slice(0, 8)}`, readRecord).flat());
  }

  /** The names of the sound files that each schema chooses from. */
  schemaSamples(): [schema: number, samples: string[]][] {
    return this.#records('SchSamp', (reader) => [
      reader.i32(),
      readTable(reader, reader.u32(), 5, () => {
        const name = readCountedText(reader);
        reader.skip(1); // How often it is chosen.
        return name;
      }),
    ]);
  }

  placements(): Map<number, Placement> {
    const placements = this.#records('P$Position', (reader): [number, Placement] => {
      const [id, data] = [reader.i32(), reader.take(reader.u32())];
      return [id, { position: data.vec3(), angles: readAngles(data.skip(4)) }];
    });
    checkLimit('records', placements.length, this.placeOf('P$Position'), MOST_NUMBERED);
    return new Map(placements.filter(([id]) => id > 0).sort(([a], [b]) => a - b));
  }

  names(): Map<number, string> {
    const names = this.#records('P$SymName', (reader, minor): [number, string] => {
      const [id, data] = [reader.i32(), reader.take(reader.u32())];
      return [id, minor === 16 ? data.text(data.length) : readCountedText(data)];
    });
    return new Map(names);
  }

  /** A level's own copy of the archetypes' names, which spares it the gamesys. */
  archetypeNames(): Map<number, string> {
    return new Map(
      this.#records('OBJ_MAP', (reader, minor) => [
        reader.i32(),
        minor === 1 ? reader.text(16) : readCountedText(reader),
      ]),
    );
  }

  ancestries(): Map<number, Ancestry> {
    const priorities = new Map(
      this.#records('LD$MetaProp', (reader) => [reader.u32(), reader.i32()], 4),
    );
    const priorityOf = (link: ObjectLink) => priorities.get(link.id) ?? 0;
    const ancestries = new Map<number, Ancestry>();
    for (const link of this.links('MetaProp').sort((a, b) => priorityOf(b) - priorityOf(a))) {
      const ancestry = kept(ancestries, link.source, (): Ancestry => ({ metaproperties: [] }));
      if (priorityOf(link) === 0) ancestry.archetype ??= link.destination;
      else ancestry.metaproperties.push(link.destination);
    }
    return ancestries;
  }

  placeOf(chunk: string): Place {
    return { ...this.tags.reader.origin, structure: `chunk ${chunk}` };
  }

  #records<T>(name: string, read: (reader: ByteReader, minor: number) => T, start = 0): T[] {
    const records: T[] = [];
    this.report.salvage(`The rest of ${name} is left out.`, () => {
      const chunk = this.tags.chunk(name);
      if (!chunk?.body.length) return;
      chunk.body.skip(start);
      while (chunk.body.remaining > 0 && this.#recordCount++ < MOST_RECORDS) {
        records.push(read(chunk.body, chunk.minor));
      }
    });
    checkLimit('records', this.#recordCount, this.placeOf(name), MOST_RECORDS);
    return records;
  }
}
