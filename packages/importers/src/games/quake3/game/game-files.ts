import {
  ByteReader,
  type Entry,
  extensionOf,
  type Folder,
  kept,
  Reporter,
  type TreeFile,
  withoutExtension,
} from '@levelport/core';
import { type Md3, readMd3 } from '../models/md3.js';
import { ShaderLibrary } from '../shaders/library.js';
import { foldPath, isAscii, readable, storedSpelling } from '../text/spelling.js';
import type { Engine } from './engines.js';
import { assetShelves, type Shelf, stackShelves } from './packs.js';

export interface GameFile {
  /** Within the game's files, in lower case. */
  path: string;
  file: TreeFile;
}

const SOUND_EXTENSIONS = ['.wav', '.ogg', '.opus', '.mp3'];

/** A game's items are far smaller. Larger models are read anew for each map, and not held. */
const LARGEST_KEPT_MODEL = 2 ** 20;

/** The scripts, images, models and sounds of a game, as one engine sees them. */
export class Art {
  /** For each top folder that a name outside ASCII has led into. */
  readonly #bySpelling = new Map<string, Map<string | undefined, TreeFile>>();
  readonly #models = new Map<TreeFile, Promise<Md3>>();

  constructor(
    private readonly root: Folder,
    private readonly engine: Engine,
    readonly shaders: ShaderLibrary,
  ) {}

  /** Tries the name as written, then with each extension, and last where DarkPlaces keeps DDS. */
  async findImage(name: string, within?: Folder): Promise<GameFile | undefined> {
    const { imageExtensions } = this.engine;
    const written = foldPath(name);
    const stem = withoutExtension(written);
    const hasExtension = imageExtensions.includes(extensionOf(written));
    const stems = hasExtension ? [stem] : [...new Set([stem, written])];
    const paths = [
      ...(hasExtension ? [written] : []),
      ...stems.flatMap((start) => imageExtensions.map((extension) => start + extension)),
      ...stems.map((start) => `dds/${start}.dds`),
    ];
    return this.#first(paths, within);
  }

  /** As in the game, a sound may be in another format than its name says. No other file is taken for one. */
  findSound(name: string): Promise<GameFile | undefined> {
    const written = foldPath(name).replace(/^\/+/, '');
    const isSound = SOUND_EXTENSIONS.includes(extensionOf(written));
    const others = SOUND_EXTENSIONS.map((extension) => withoutExtension(written) + extension);
    return this.#first(isSound ? [written, ...others] : others);
  }

  /** Throws for a damaged one. */
  async openModel(path: string): Promise<Md3 | undefined> {
    const file = (await this.#first([path, `${withoutExtension(path)}.md3`]))?.file;
    if (!file) return undefined;
    const read = async () => readMd3(new ByteReader(await file.read(), { file: file.location }));
    const model = this.#models.get(file) ?? read();
    if (file.size <= LARGEST_KEPT_MODEL) this.#models.set(file, model);
    return model;
  }

  async #first(paths: readonly string[], within?: Folder): Promise<GameFile | undefined> {
    for (const path of paths) {
      if (path.includes('../')) continue;
      const file = within ? within.file(path) : await this.#file(path);
      if (file) return { path: (await readable(path, file.encoding)).toLowerCase(), file };
    }
    return undefined;
  }

  /** The member with the same bytes, or else the file whose name reads the same. */
  async #file(path: string): Promise<TreeFile | undefined> {
    const { root } = this;
    if (isAscii(path)) return root.file(path);
    const top = /^[ -.0-~]+\//.exec(path)?.[0] ?? '';
    const bySpelling = kept(this.#bySpelling, top, () => {
      const files = Array.from(root.folder(top)?.walk() ?? [], ([, file]) => file).reverse();
      return new Map(files.map((file) => [storedSpelling(file), file]));
    });
    return (
      bySpelling.get(path) ?? root.file(await readable(path, root.encoding)) ?? root.file(path)
    );
  }
}

/** The files that the maps of one source see. They are stacked and parsed once for all of them. */
export class GameFiles {
  #opened?: { key: string; art: Promise<Art>; report: Reporter };

  /** @param shelves Strongest first. */
  constructor(private readonly shelves: (report: Reporter) => Promise<Shelf[]>) {}

  /** Every map is to hear the same diagnostics, whichever of them came first. */
  async open(engine: Engine, assets: readonly Entry[]): Promise<{ art: Art; report: Reporter }> {
    const key = JSON.stringify([engine, assets.map(({ address }) => address)]);
    if (this.#opened?.key !== key) {
      const report = new Reporter();
      this.#opened = { key, art: this.#read(engine, assets, report), report };
    }
    const { art, report } = this.#opened;
    return { art: await art, report };
  }

  /** Each file at a path, the hidden ones too, and any of that name that is itself an asset. */
  async everyFile(path: string, assets: readonly Entry[]): Promise<TreeFile[]> {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const shelves = await this.#withAssets(assets, new Reporter());
    return [
      ...shelves.flatMap(({ loose, packs }) =>
        [loose, ...packs].flatMap((root) => root.file(path) ?? root.file(name) ?? []),
      ),
      ...assets.flatMap((asset) =>
        asset.kind === 'file' && foldPath(asset.name) === foldPath(name) ? asset : [],
      ),
    ];
  }

  async #withAssets(assets: readonly Entry[], report: Reporter): Promise<Shelf[]> {
    return [...(await this.shelves(report)), ...(await assetShelves(assets, report))];
  }

  async #read(engine: Engine, assets: readonly Entry[], report: Reporter): Promise<Art> {
    const root = stackShelves(await this.#withAssets(assets, report), engine);
    return new Art(root, engine, await ShaderLibrary.read(root, engine, report));
  }
}
