import type { Mesh, Node, Primitive } from '@gltf-transform/core';
import {
  type Collider,
  type Color,
  clamp,
  formatColor,
  kept,
  lightVertices,
  type MeshData,
  type Model,
  type ModelLight,
  mapById,
  modelOnEntity,
  parseColor,
  type SpatialEntity,
  UniqueNames,
} from '@levelport/core';
import { colliderMesh, colliderNode } from './colliders.js';
import { carry } from './entities.js';
import { meshesOf, nodeShowing } from './meshes.js';
import { nodeName } from './names.js';
import { buildSurfaces, readSurface } from './surfaces.js';
import type { SceneOptions, Workshop } from './workshop.js';

/** The share of directed light that reaches the sides of a model that are seen, on average. */
const MEAN_FACING = 0.5;

/** Shades are rounded to few, as each costs a model a mesh and its materials, though no geometry. */
const BRIGHTNESS_STEP = Math.SQRT2;
const HUE_STEPS = 4;

/** One colour for all the light on an instance, since its vertices are not its own. */
function shadeOf({ ambient, directed = '#000000' }: ModelLight): Color {
  const [least, more] = [parseColor(ambient), parseColor(directed)];
  const mean = [0, 1, 2].map((at) => clamp(least[at]! + MEAN_FACING * more[at]!, 8, 255));
  const most = Math.max(...mean);
  const steps = Math.round(Math.log(most / 255) / Math.log(BRIGHTNESS_STEP));
  const [red, green, blue] = mean.map(
    (value) =>
      (Math.round((value / most) * HUE_STEPS) / HUE_STEPS) * 255 * BRIGHTNESS_STEP ** steps,
  );
  return formatColor(red!, green!, blue!);
}

interface Stored {
  parts: { primitive: Primitive; takesLight: boolean }[];
  colliders: { collider: Collider; mesh: Mesh }[];
}

/** Stores each model when it is first worn. Every instance shares its arrays. */
export class Models {
  readonly #byId: Map<string, Model>;
  readonly #stored = new Map<string, Promise<Stored>>();
  readonly #meshes = new Map<string, Mesh[]>();

  constructor(
    models: readonly Model[],
    private readonly options: SceneOptions,
    private readonly workshop: Workshop,
  ) {
    this.#byId = mapById(models);
  }

  /** Hangs the entity's model, if it has one, and that model's colliders on its node. */
  async dress(owner: Node, entity: SpatialEntity, names: UniqueNames): Promise<void> {
    if (!entity.model || !entity.position) return;
    const { id, light } = entity.model;
    const model = this.#byId.get(id)!;
    const { parts, colliders } = await kept(this.#stored, id, () => this.#store(model));
    const { document, primitives } = this.workshop;
    const wear = (node: Node) =>
      carry(owner, entity, node, primitives.metresPerUnit, modelOnEntity(entity));

    const shade = light && this.options.lighting !== 'none' ? shadeOf(light) : undefined;
    const baked = this.options.lighting === 'baked' ? shade : undefined;
    const meshes = this.#meshesOf(model, parts, baked);
    const name = names.take(`${owner.getName()} ${model.standIn ? 'stand-in' : 'model'}`);
    const extras = { model: id, standIn: model.standIn, shade };
    if (meshes.length > 0) wear(nodeShowing(document, name, meshes, names).setExtras(extras));
    for (const { collider, mesh } of colliders) {
      wear(colliderNode(collider, mesh, owner.getName(), names, this.workshop));
    }
  }

  async #store(model: Model): Promise<Stored> {
    const { blobs, materialsById } = this.workshop;
    const { lighting } = this.options;
    const surfaces: MeshData[] = [];
    for (const record of model.meshes) {
      if (record.triangleCount === 0) continue;
      const material = materialsById.get(record.material)!;
      const mesh = await readSurface(blobs, record, material, lighting);
      const isShaded = lighting !== 'none' && material.lighting !== 'none';
      surfaces.push(isShaded && !mesh.colors ? { ...mesh, colors: lightVertices(mesh) } : mesh);
    }
    const parts = await buildSurfaces(surfaces, model, lighting, this.workshop);
    const colliders: Stored['colliders'] = [];
    for (const collider of this.options.colliders ? model.colliders : []) {
      const mesh = await colliderMesh(collider, this.workshop);
      if (mesh) colliders.push({ collider, mesh });
    }
    return { parts, colliders };
  }

  #meshesOf(model: Model, parts: Stored['parts'], wanted: Color | undefined): Mesh[] {
    const { document, materials } = this.workshop;
    const shade = parts.some(({ takesLight }) => takesLight) ? (wanted ?? '#ffffff') : '#ffffff';
    return kept(this.#meshes, `${shade} ${model.id}`, () => {
      const primitives = parts.map(({ primitive, takesLight }) =>
        takesLight && shade !== '#ffffff'
          ? primitive.clone().setMaterial(materials.shaded(primitive.getMaterial()!, shade))
          : primitive,
      );
      return meshesOf(document, nodeName(model.name, new UniqueNames()), primitives);
    });
  }
}
