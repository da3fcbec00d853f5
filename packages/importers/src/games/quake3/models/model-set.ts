import {
  addColliderBuffer,
  type BlobKey,
  type Color,
  checkLimit,
  counted,
  groupBy,
  kept,
  LevelportError,
  listSome,
  type Material,
  type MeshData,
  type Model,
  packMeshes,
  sumOf,
  withoutExtension,
} from '@levelport/core';
import type { LoadContext } from '../../../importer.js';
import type { Art } from '../game/game-files.js';
import { joinPieces } from '../level/join-pieces.js';
import { type Finish, type Materials, plainFinish } from '../level/materials.js';
import type { Missing } from '../level/missing.js';
import type { Item } from '../play/items.js';
import { reflectionUvs } from '../shaders/on-model.js';
import { foldPath } from '../text/spelling.js';
import { REACH } from './floor.js';
import { type Md3Surface, weightOf } from './md3.js';
import { cubeOf, type OpenModel, pathOf, shapeOf } from './shapes.js';

export interface ModelSources extends Pick<LoadContext, 'blobs' | 'report'> {
  art: Art;
  materials: Materials;
  missing: Missing;
}

/** Of all the models of one map. OpenArena's items have 30,000 between them. */
const MOST_TRIANGLES = 2 ** 20;

const STAND_IN_REACH = 8;
const STAND_IN_COLORS: Record<Item['kind'], Color> = {
  weapon: '#d9823b',
  ammo: '#b3a06b',
  armor: '#6fae7c',
  health: '#e6d35c',
  powerup: '#6f9fe0',
  holdable: '#a583d1',
  rune: '#a583d1',
  goal: '#e8e8e8',
};

function meshOf(surfaces: readonly Md3Surface[], finish: Finish): MeshData {
  const pieces = surfaces.map(({ positions, normals, uvs, indices }) => ({
    vertices: {
      positions,
      normals,
      uvs: finish.reflects ? reflectionUvs(positions, normals) : uvs,
      lightmapUvs: new Float32Array(),
      colors: new Uint8Array(),
    },
    firstVertex: 0,
    vertexCount: positions.length / 3,
    indices,
  }));
  const arrays = joinPieces(pieces, { finish, light: 'none', lightFactor: 1, shift: [0, 0, 0] });
  return { ...arrays, material: finish.material.id };
}

function itemCorners(): Float32Array {
  const { positions, indices } = cubeOf(REACH);
  const cornerAt = (index: number) => [...positions.subarray(index * 3, index * 3 + 3)];
  return new Float32Array([...indices].reverse().flatMap(cornerAt));
}

/** The models of one map. Each is made once, however many entities show it. */
export class ModelSet {
  readonly #models = new Map<string, Model | undefined>();
  readonly #materials = new Set<Material>();
  readonly #faults = new Map<string, LevelportError>();
  #itemBox?: BlobKey;
  #triangles = 0;

  constructor(private readonly sources: ModelSources) {}

  /** Without its model an item is a box, which still says where it rests. */
  async ofItem(item: Item): Promise<Model> {
    const id = pathOf(item.models[0]);
    const model = await this.#once(id, async () => {
      const shape = await shapeOf(item, this.#open);
      return shape && this.#dress(id, shape);
    });
    const shown = model ?? this.#standIn(item.kind);
    // All items are picked up from as near, however far a flag or a weapon's beam reaches.
    this.#itemBox ??= addColliderBuffer(this.sources.blobs, 'item', itemCorners);
    shown.colliders = [{ kind: 'trigger', closed: true, buffer: this.#itemBox }];
    return shown;
  }

  /** A model that the map names itself. */
  named(name: string): Promise<Model | undefined> {
    const id = foldPath(name).replace(/^\/+/, '');
    // An item may have been made of the same file, and of more.
    return this.#once(`/${id}`, async () => {
      const md3 = await this.#open(id);
      return md3 && this.#dress(`/${id}`, md3.surfaces);
    });
  }

  /** Tells of what could not be read. */
  finish(): { models: Model[]; materials: Material[] } {
    const { report } = this.sources;
    const [first] = this.#faults.values();
    if (first) {
      const others = [...this.#faults.keys()].slice(1);
      const more =
        others.length > 0
          ? ` The same goes for ${counted(others.length, 'other')}: ${listSome(others)}.`
          : '';
      report.warn(
        first.code,
        `${first.message} The model is left out.${more}`,
        first.place,
        first.hint,
      );
    }
    return {
      models: [...this.#models.values()].filter((model) => model !== undefined),
      materials: [...this.#materials],
    };
  }

  async #once(id: string, make: () => Promise<Model | undefined>) {
    if (!this.#models.has(id)) this.#models.set(id, await make());
    return this.#models.get(id);
  }

  readonly #open: OpenModel = async (path, isOptional) => {
    try {
      const md3 = await this.sources.art.openModel(path);
      if (!md3 && !isOptional) this.sources.missing.models.add(path);
      const total = this.#triangles + sumOf(md3?.surfaces ?? [], weightOf);
      checkLimit('triangles', total, { file: path }, MOST_TRIANGLES);
      this.#triangles = total;
      return md3;
    } catch (error) {
      if (!(error instanceof LevelportError) || error.code === 'missing-dependency') throw error;
      this.#faults.set(path, error);
      return undefined;
    }
  };

  async #dress(id: string, surfaces: readonly Md3Surface[]): Promise<Model | undefined> {
    const parts: [Md3Surface[], Finish][] = [];
    const drawn = surfaces.filter(({ indices }) => indices.length > 0);
    for (const [shader, members] of groupBy(drawn, (surface) => surface.shader)) {
      const finish = await this.sources.materials.finishOnModel(shader);
      if (finish) parts.push([members, finish]);
    }
    return parts.length > 0 ? this.#pack(id, parts) : undefined;
  }

  #standIn(kind: Item['kind']): Model {
    const id = `stand-in/${kind}`;
    return kept(this.#models, id, () => {
      const finish = plainFinish(id, STAND_IN_COLORS[kind]);
      return { ...this.#pack(id, [[[cubeOf(STAND_IN_REACH)], finish]]), standIn: true };
    })!;
  }

  #pack(id: string, parts: readonly [Md3Surface[], Finish][]): Model {
    const name = withoutExtension(id.slice(id.lastIndexOf('/') + 1));
    for (const [, { material }] of parts) this.#materials.add(material);
    const meshes = parts.map(([surfaces, finish]) => meshOf(surfaces, finish));
    return {
      id,
      name,
      meshes: packMeshes(this.sources.blobs, `model-${name}`, meshes),
      colliders: [],
    };
  }
}
