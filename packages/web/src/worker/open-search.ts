import {
  type BuiltIn,
  type Diagnostic,
  type FoundSource,
  findSources,
  LevelportError,
  type LoadedLevel,
} from 'levelport';
import type { Inputs, Listed } from '../messages.js';

/** A search that goes only as far as it is asked to, and keeps its last level open. */
export class OpenSearch {
  readonly #diagnostics: Diagnostic[] = [];
  readonly #sources: FoundSource<BuiltIn>[] = [];
  readonly #rest: AsyncGenerator<FoundSource<BuiltIn>>;
  #open?: { key: string; loaded: LoadedLevel };

  constructor(readonly inputs: Inputs) {
    const onDiagnostic = (diagnostic: Diagnostic) => this.#diagnostics.push(diagnostic);
    this.#rest = findSources(inputs.files, { assets: inputs.assets, onDiagnostic });
  }

  async finish(onFound: (count: number) => void) {
    while (await this.#findNext()) onFound(this.#sources.flatMap(({ levels }) => levels).length);
    const diagnostics: Diagnostic[] = [];
    for (const said of this.#diagnostics) diagnostics.push(...(await this.#asIfNamed(said)));
    return { sources: this.#sources, diagnostics };
  }

  async load(level: Listed): Promise<LoadedLevel> {
    const key = JSON.stringify([level.game, level.source.path, level.id]);
    if (this.#open?.key === key) return this.#open.loaded;
    // The levels of a search share their decoded art only while one of them is open.
    const loaded = await (await this.#find(level)).load();
    await this.#open?.loaded.close();
    this.#open = { key, loaded };
    return loaded;
  }

  async #find({ game, source, id }: Listed) {
    for (let index = 0; index < this.#sources.length || (await this.#findNext()); index++) {
      const other = this.#sources[index]!;
      const isSame = other.game === game && other.path === source.path;
      const found = isSame && other.levels.find((level) => level.id === id);
      if (found) return found;
    }
    const message = 'It changed while it was being read.';
    throw new LevelportError('read-failed', message, { file: source.path }, 'Choose it again.');
  }

  async #findNext(): Promise<boolean> {
    const { done, value } = await this.#rest.next();
    if (!done) this.#sources.push(value);
    return !done;
  }

  /** Files that come together are searched as a folder, but the user has picked each of them. */
  async #asIfNamed(said: Diagnostic): Promise<Diagnostic[]> {
    const { file = '/' } = said.place;
    const isLoose = said.code === 'file-skipped' && !file.includes('/');
    const given = isLoose && this.inputs.files.find(({ name }) => name === file);
    if (!given) return [said];
    const heard: Diagnostic[] = [];
    await findSources(given, { onDiagnostic: (diagnostic) => heard.push(diagnostic) }).next();
    return heard;
  }
}
