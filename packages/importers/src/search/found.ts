// What a search takes and gives.
import type {
  Address,
  AnyCode,
  Diagnostic,
  DiagnosticCode,
  Entry,
  Level,
  Properties,
} from '@levelport/core';
import type { Game } from '../games/types.js';
import type { Importer } from '../importer.js';
import type { Input } from './inputs.js';
import type { LoadedLevel, LoadOptions } from './load-level.js';

/** The games and codes that a search can give. */
export interface Vocabulary {
  game: string;
  code: AnyCode;
}

/** Those of a search without importers of your own. A word that is misspelt does not compile. */
export interface BuiltIn {
  game: Game;
  code: DiagnosticCode;
}

export interface FindOptions<Words extends Vocabulary = Vocabulary> {
  /** Folders or archives with art that the levels lack, strongest first. */
  assets?: Input | readonly Input[];
  /** Only levels whose id or title matches one of these. `*` is any text, and `?` any character. */
  level?: string | readonly string[];
  /** What names and texts are in where their format does not say, such as `windows-1251`. */
  encoding?: string;
  /** Importers of your own. They are asked before the built-in ones. */
  importers?: readonly Importer[];
  /** Folders not to search. levelport's own output is passed over anyway. */
  skip?: readonly string[];
  /**
   * Hears of files that cannot be used. Without it, the first error is thrown at the end of a search
   * that found nothing, and is otherwise passed over.
   */
  onDiagnostic?(diagnostic: Diagnostic<Words['code']>): void;
}

export interface FoundSource<Words extends Vocabulary = Vocabulary> {
  /** Where it is, with an archive as a folder. */
  path: string;
  /** Its path within the input, or else its own name, without an extension. */
  name: string;
  game: Words['game'];
  /** The form of its files, for people to read. Match on `game`. */
  format: string;
  evidence: string;
  title?: string;
  author?: string;
  details?: Properties;
  levels: FoundLevel<Words>[];
  /** @internal For a worker to find it again. `home` is the same however a source was reached. */
  claim?: { home: Address; ticket: ClaimTicket };
}

export interface FoundLevel<Words extends Vocabulary = Vocabulary> {
  id: string;
  title: string;
  details?: Properties;
  source: Omit<FoundSource<Words>, 'levels'>;
  load(options?: LoadOptions): Promise<LoadedIn<Words>>;
}

interface LoadedIn<Words extends Vocabulary> extends LoadedLevel {
  get level(): Level & { source: { game: Words['game'] } };
  set level(edited: Level);
  diagnostics: Diagnostic<Words['code']>[];
}

/** @internal How a claim came about, as plain data that can be sent to a worker. */
export interface ClaimTicket {
  importer: string;
  reachesFar?: boolean;
  /** The file or folder on disk, as the user would write it. */
  location: string;
  members: Address;
  kind: Entry['kind'];
  named: boolean;
}
