import {
  type BlobKey,
  type Blobs,
  type Folder,
  kept,
  type Picture,
  type Reporter,
  withoutExtension,
} from '@levelport/core';
import type { Art, GameFile } from '../game/game-files.js';
import { type AdaptationName, adaptPicture } from '../shaders/adapt.js';
import { readable } from '../text/spelling.js';
import type { Missing } from './missing.js';

export interface OpenImage extends GameFile {
  picture: Picture;
}

/** The images that one map asks the game's files for. Each is added once, however often it is used. */
export class Images {
  readonly #keys = new Map<string, BlobKey>();

  constructor(
    private readonly art: Art,
    readonly blobs: Blobs,
    private readonly report: Reporter,
    private readonly missing: Missing,
    private readonly encoding?: string,
  ) {}

  readable(spelling: string): Promise<string> {
    return readable(spelling, this.encoding);
  }

  /** An image that the map can do without. */
  async find(name: string, within?: Folder): Promise<OpenImage | undefined> {
    const found = await this.art.findImage(name, within);
    const picture =
      found &&
      (await this.report.salvageAsync('The image is left out.', () =>
        this.blobs.cache.open(found.file),
      ));
    return picture && { ...found, picture };
  }

  /** An image whose absence the user is told of. */
  async require(name: string): Promise<OpenImage | undefined> {
    if (!(await this.art.findImage(name))) await this.noteMissing(name);
    return this.find(name);
  }

  async noteMissing(name: string): Promise<void> {
    this.missing.images.add(await this.readable(name));
  }

  add({ path, picture }: OpenImage, adaptation?: AdaptationName): BlobKey {
    return kept(this.#keys, `${adaptation} ${path}`, () => {
      const name = `images/${withoutExtension(path)}${adaptation ? `-${adaptation}` : ''}`;
      const shown = adaptation
        ? this.blobs.cache.share(adaptPicture(picture, adaptation), [picture], adaptation)
        : picture;
      return this.blobs.addImage(name, shown);
    });
  }
}
