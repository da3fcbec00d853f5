import {
  type BlobKey,
  checkLimit,
  counted,
  formatColor,
  groupBy,
  kept,
  listSome,
  type Material,
  type MeshData,
  type Model,
  type Place,
  packMeshes,
  Reporter,
  splitPath,
  UniqueNames,
  withoutExtension,
} from '@levelport/core';
import type { LoadContext } from '../../../../importer.js';
import { standInColor } from '../../../../shared/colors.js';
import { type ModelMaterial, readStaticModel, type StaticModel } from '../../records/model.js';
import type { Resources } from '../resources.js';
import { STAND_IN_COLORS, type StandInKind } from '../stand-in-colors.js';
import { openTexture } from '../textures.js';
import { UNIT_BOX } from './boxes.js';
import { meshOf, poseModel, triangleCountOf } from './pose.js';

/** What an object changes about its model. */
export interface Variant {
  /** Degrees or feet, by the number of the joint. */
  joints: number[];
  /** The paths of the images that stand for `replace0` to `replace3`. */
  replacements: (string | undefined)[];
}

/** Over all of a level's models, each counted when it is read and again for each variant. */
const MOST_TRIANGLES = 2 ** 21;
/** The format counts in 16 bits, so no real model comes near this. */
const MOST_MODEL_BYTES = 4 * 2 ** 20;
const IMAGE_FOLDERS = ['obj/txt16', 'obj/txt'];
const UNKNOWN_MATERIAL: ModelMaterial = {
  slot: -1,
  name: '',
  color: [160, 160, 160],
  transparency: 0,
  glow: 0,
};

/** The models that a level's objects use, each read and built once. */
export class ModelLibrary {
  readonly models: Model[] = [];
  readonly materials: Material[] = [];
  readonly #files = new Map<string, Promise<StaticModel | undefined>>();
  readonly #modelIds = new Map<string, Promise<string | undefined>>();
  readonly #standInIds = new Map<string, string>();
  readonly #materialIds = new Map<string, string>();
  readonly #images = new Map<string, Promise<BlobKey | undefined>>();
  readonly #takenModelIds = new UniqueNames();
  readonly #takenMaterialIds: UniqueNames;
  readonly #damage = new Reporter();
  readonly #damaged = new Set<string>();
  readonly #missing = new Set<string>();
  readonly #missingImages = new Set<string>();
  #triangleCount = 0;

  constructor(
    private readonly resources: Resources,
    worldMaterials: Material[],
    private readonly place: Place,
    private readonly context: LoadContext,
  ) {
    this.#takenMaterialIds = new UniqueNames(worldMaterials.map(({ id }) => id));
  }

  /** The id of `obj/<name>.bin` in that variant, unless it is missing or damaged. */
  async find(name: string, { joints, replacements }: Variant): Promise<string | undefined> {
    const file = await this.#open(name);
    if (!file) return undefined;
    const pose = file.parts.map(({ joint }) => (joint && joints[joint.index]) || 0);
    const images = file.materials.map((material) => imagePathsOf(material, replacements));
    const key = JSON.stringify([name, pose, images]);
    return kept(this.#modelIds, key, () =>
      this.#salvage(name, () => this.#build(name, file, joints, images)),
    );
  }

  /** The id of a box one foot wide. @param missing The model that it stands in for. */
  standIn({ kind, color }: StandInKind, missing: string): string {
    if (!this.#damaged.has(missing)) this.#missing.add(missing);
    const name = `stand-in ${kind}`;
    return kept(this.#standInIds, name, () => {
      const blend = color.length > '#rrggbb'.length ? 'blend' : 'opaque';
      const material = this.#addMaterial({ name, color, blend, lighting: 'vertex' });
      return this.#addModel(name, [{ ...UNIT_BOX, material }], true);
    });
  }

  reportLosses(): void {
    const { report } = this.context;
    const some = (names: Set<string>, noun: string) =>
      `${counted(names.size, noun)}: ${listSome([...names])}.`;
    const [first] = this.#damage.diagnostics;
    if (first) {
      report.add({
        ...first,
        message: `${first.message}Boxes stand in for ${some(this.#damaged, 'unreadable model')}`,
      });
    }
    const losses = [
      this.#missing.size > 0 && `Boxes stand in for ${some(this.#missing, 'model')}`,
      this.#missingImages.size > 0 &&
        `Plain colours stand in for ${some(this.#missingImages, 'model image')}`,
    ].filter(Boolean);
    if (losses.length === 0) return;
    const hint = "Most missions use the game's own. Give its folder with --assets.";
    report.warn('missing-art', losses.join(' '), this.place, hint);
  }

  async #salvage<T>(name: string, read: () => Promise<T>): Promise<T | undefined> {
    const result = await this.#damage.salvageAsync('', read);
    if (result === undefined) this.#damaged.add(name);
    return result;
  }

  #open(name: string): Promise<StaticModel | undefined> {
    return kept(this.#files, name, async () => {
      const file = this.resources.find(`obj/${name}`, ['.bin'])?.file;
      if (!file) return undefined;
      return this.#salvage(name, async () => {
        checkLimit('fileBytes', file.size, { file: file.location }, MOST_MODEL_BYTES);
        const model = readStaticModel(await file.reader());
        this.#count(model);
        return model;
      });
    });
  }

  #count({ polygons, vertices }: StaticModel): void {
    const total =
      this.#triangleCount + Math.max(triangleCountOf(polygons), polygons.length, vertices.length);
    checkLimit('triangles', total, this.place, MOST_TRIANGLES);
    this.#triangleCount = total;
  }

  async #build(name: string, file: StaticModel, joints: number[], images: string[][]) {
    this.#count(file);
    const frames = poseModel(file, joints);
    const indexOfSlot = new Map<number | undefined, number>(
      file.materials.map(({ slot }, index) => [slot, index]),
    );
    const polygons = file.polygons.filter(({ corners }) => corners.length >= 3);
    const meshes: MeshData[] = [];
    for (const [index, group] of groupBy(polygons, ({ slot }) => indexOfSlot.get(slot) ?? -1)) {
      const material = await this.#material(
        file.materials[index] ?? UNKNOWN_MATERIAL,
        images[index] ?? [],
      );
      meshes.push({ ...meshOf(group, file.vertices, frames), material });
    }
    return this.#addModel(name, meshes);
  }

  #addModel(name: string, meshes: MeshData[], standIn = false): string {
    const id = this.#takenModelIds.take(name.replaceAll(' ', '-'));
    const packed = packMeshes(this.context.blobs, `models/${id}`, meshes);
    this.models.push({ id, name, meshes: packed, colliders: [], ...(standIn && { standIn }) });
    return id;
  }

  async #material({ color, transparency, glow }: ModelMaterial, paths: string[]): Promise<string> {
    const image = color ? undefined : await this.#image(paths);
    const stem = splitPath(paths[0] ?? '').at(-1) ?? '';
    const plain = color
      ? formatColor(...color)
      : image
        ? '#ffffff'
        : standInColor([stem], STAND_IN_COLORS);
    const tint =
      plain + formatColor(0, 0, 0, Math.round(255 * (1 - transparency))).slice('#rrggbb'.length);
    return this.#addMaterial({
      name: `obj/${color ? `color-${plain.slice(1)}` : stem}`,
      ...(image && { image }),
      ...(tint !== '#ffffff' && { color: tint }),
      blend: transparency > 0 ? 'blend' : image ? 'mask' : 'opaque',
      lighting: glow >= 0.5 ? 'none' : 'vertex',
    });
  }

  #addMaterial(look: Omit<Material, 'id' | 'properties'>): string {
    return kept(this.#materialIds, JSON.stringify(look), () => {
      const id = this.#takenMaterialIds.take(look.name.replaceAll(' ', '-'));
      this.materials.push({ id, ...look, properties: {} });
      return id;
    });
  }

  async #image(paths: string[]): Promise<BlobKey | undefined> {
    const { blobs, report } = this.context;
    for (const path of paths) {
      const image = await kept(this.#images, path, async () => {
        const { picture } = await openTexture(this.resources, path, report);
        return picture && blobs.addImage(`textures/${path}`, picture);
      });
      if (image) return image;
    }
    this.#missingImages.add(paths[0]!);
    return undefined;
  }
}

/** Where a material's image may be. It is often stored with another extension than it is named by. */
function imagePathsOf({ name }: ModelMaterial, replacements: Variant['replacements']): string[] {
  const stem = withoutExtension(name).toLowerCase();
  const replacement = replacements[Number(/^replace([0-3])$/.exec(stem)?.[1])];
  if (replacement) return [splitPath(withoutExtension(replacement).toLowerCase()).join('/')];
  return IMAGE_FOLDERS.map((folder) => `${folder}/${stem}`);
}
