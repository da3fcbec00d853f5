import {
  type BlobKey,
  extensionOf,
  kept,
  type LevelData,
  type OutputFile,
  type Reporter,
  safeName,
  UniqueNames,
  withoutExtension,
} from '@levelport/core';
import { SCRIPTS } from './scripts.generated.js';
import { resourceText, type SceneNode, sceneText, settingsText } from './text/documents.js';
import { External, type Resource } from './text/values.js';

/** Godot picks a loader by extension, so any other file of a level could be taken for a script. */
const SOUND_TYPES = ['.ogg', '.wav', '.mp3'];

const LOSSLESS = {
  remap: { importer: 'texture' },
  params: { 'compress/mode': 0, 'mipmaps/generate': false, 'detect_3d/compress_to': 0 },
};

/** A file's name that Godot neither hides nor reads anything into. */
export const fileName = (text: string) => safeName(text.replace(/[^\p{L}\p{N}_-]+/gu, '_'));

type Contents = string | Uint8Array | (() => Promise<Uint8Array>);

/** The files of one level. Each method adds one, and gives the value by which others use it. */
export class LevelFolder {
  readonly #files = new Map<string, Contents>();
  readonly #names = new UniqueNames();
  readonly #blobs = new Map<BlobKey, External>();

  constructor(
    readonly data: LevelData,
    readonly report: Reporter,
  ) {}

  /** @param path Any text, with an extension of ours. It is made safe and unique. */
  file(type: string, path: string, contents: Contents): External {
    return this.#add(type, this.#take(path), contents);
  }

  /** An image that no project compresses, as Godot's editor otherwise does on first seeing it in 3D. */
  losslessImage(path: string, contents: Contents): External {
    const image = this.file('Texture2D', path, contents);
    this.#files.set(`${image.path}.import`, settingsText(LOSSLESS));
    return image;
  }

  scene(stem: string, root: SceneNode): External {
    const path = this.#take(`${stem}.tscn`);
    return this.#add('PackedScene', path, sceneText(path, root));
  }

  resource(stem: string, resource: Resource): External {
    const path = this.#take(`${stem}.tres`);
    return this.#add(resource.type, path, resourceText(path, resource));
  }

  /** One of our scripts, such as `flat/patrol`, and with it those that it preloads. */
  script(name: keyof typeof SCRIPTS): External {
    const path = `scripts/${name}.gd`;
    if (!this.#files.has(path)) {
      const text = SCRIPTS[name]!;
      this.#files.set(path, text);
      for (const [, other] of text.matchAll(/preload\("(.+?)\.gd"\)/g)) {
        this.script(new URL(other!, `file:///${name}`).pathname.slice(1));
      }
    }
    return new External('Script', path);
  }

  texture(key: BlobKey): External {
    return this.#blob('Texture2D', key);
  }

  sound(key: BlobKey): External | undefined {
    if (SOUND_TYPES.includes(extensionOf(key))) return this.#blob('AudioStream', key);
    this.report.warn('not-exported', `The sound ${key} is of no kind that Godot plays.`);
    return undefined;
  }

  async *files(): AsyncGenerator<OutputFile> {
    for (const [path, contents] of this.#files) {
      yield { path, contents: typeof contents === 'function' ? await contents() : contents };
    }
  }

  #blob(type: string, key: BlobKey): External {
    return kept(this.#blobs, key, () => this.file(type, key, () => this.data.blobs.bytes(key)));
  }

  #take(path: string): string {
    const stem = withoutExtension(path).split('/').map(fileName).join('/');
    return this.#names.take(stem, extensionOf(path));
  }

  #add(type: string, path: string, contents: Contents): External {
    this.#files.set(path, contents);
    return new External(type, path);
  }
}
