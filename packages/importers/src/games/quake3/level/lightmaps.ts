import {
  type BlobKey,
  type Blobs,
  counted,
  kept,
  lazyPicture,
  listSome,
  type Picture,
  type Reporter,
  stackFolders,
  withoutExtension,
} from '@levelport/core';
import type { MapFile } from '../bsp/map-file.js';
import { engineOf } from '../game/engines.js';
import type { FoundMap } from '../game/maps.js';
import { paintLayers } from '../shaders/paint.js';
import { fileOf } from '../shaders/reduce.js';
import { WHOLE_IMAGE } from '../shaders/sampler.js';
import { tintOf, uvTransformOf } from '../shaders/still.js';
import type { Images } from './images.js';
import { decodeLayers, type OpenStage } from './layers.js';
import type { Finish } from './materials.js';
import { shownLight } from './stored-lightmaps.js';

const LARGEST_STYLE_IMAGE = { width: 1024, height: 1024 };

function withStyles(first: Picture, styles: readonly OpenStage[], blobs: Blobs): Picture {
  return lazyPicture(first, async () => {
    const layers = await decodeLayers(styles, LARGEST_STYLE_IMAGE, blobs);
    return paintLayers(first, WHOLE_IMAGE, layers, await first.decode());
  });
}

/** Only pages that a surface names become images, which leaves out the odd, deluxe ones. */
export class Lightmaps {
  readonly #pages = new Map<number | string, Promise<Picture | undefined>>();
  readonly #keys = new Map<string, BlobKey>();
  readonly #absent: number[] = [];

  constructor(
    private readonly map: MapFile,
    private readonly found: FoundMap,
    private readonly images: Images,
    private readonly stored: readonly Picture[],
  ) {}

  /** The light of a surface that names `page`, as its shader makes it up. */
  async keyOf(
    page: number,
    { lightmapImage, lightStyles }: Pick<Finish, 'lightmapImage' | 'lightStyles'>,
  ): Promise<BlobKey | undefined> {
    const source = lightmapImage ?? page;
    const first = await this.#picture(source);
    if (!first) return undefined;
    const styles = [];
    const recipe: unknown[] = [source];
    for (const stage of lightStyles) {
      const added = fileOf(stage) ?? page;
      const picture = await this.#picture(added);
      if (!picture) continue;
      styles.push({ stage, image: { picture } });
      recipe.push(added, stage.blend, tintOf(stage), uvTransformOf(stage));
    }
    const id = JSON.stringify(recipe);
    if (!this.#keys.has(id)) {
      const stem = lightmapImage
        ? await this.images.readable(withoutExtension(lightmapImage))
        : pageName(page);
      const [name, picture] =
        styles.length > 0
          ? [`${stem}-styled`, withStyles(first, styles, this.images.blobs)]
          : [stem, first];
      this.#keys.set(id, this.images.blobs.addImage(`lightmaps/${name}`, picture));
    }
    return this.#keys.get(id);
  }

  reportAbsent(report: Reporter): void {
    if (this.#absent.length === 0) return;
    const pages = listSome(this.#absent.toSorted((a, b) => a - b));
    const loss = 'Vertex colours stand in.';
    const count = this.stored.length;
    if (count > 0 && !engineOf(this.map.format).mixesLightmaps) {
      const message = `Expected surfaces to name one of the ${counted(count, 'lightmap')}, but found ${pages}.`;
      report.warn('damaged', `${message} ${loss}`, this.map.lump('lightmaps').placeOf(0));
      return;
    }
    report.warn(
      'missing-art',
      `The map keeps its lightmaps in files, and these were not found: ${pages}. ${loss}`,
      { file: this.found.file.location },
      `Give the whole pack, which should hold maps/${this.found.name}/${pageName(this.#absent[0]!)}.tga.`,
    );
  }

  /** The engine loads an image that a shader names as any other texture, so it is not brightened. */
  #picture(source: number | string): Promise<Picture | undefined> {
    return kept(this.#pages, source, async () =>
      typeof source === 'string'
        ? (await this.images.require(source))?.picture
        : this.#numbered(source),
    );
  }

  async #numbered(page: number): Promise<Picture | undefined> {
    if (page < 0) return undefined;
    if (page < this.stored.length) return this.stored[page];
    const { file, name } = this.found;
    const beside = `${withoutExtension(file.name)}/${pageName(page)}`;
    const image =
      (await this.images.find(beside, stackFolders([file.parent]))) ??
      (await this.images.find(`maps/${name}/${pageName(page)}`));
    if (!image) {
      this.#absent.push(page);
      return undefined;
    }
    return lazyPicture(image.picture, async () => {
      const pixels = await image.picture.decode();
      return shownLight(pixels, pixels.data, 4, this.map.variant.lightFactor);
    });
  }
}

const pageName = (page: number) => `lm_${String(page).padStart(4, '0')}`;
