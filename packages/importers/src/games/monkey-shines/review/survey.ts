import {
  type Annotated,
  type FlatArea,
  type FlatEntity,
  mapById,
  type TileRef,
  type Vec2,
  walkLayers,
} from '@levelport/core';
import { SCREEN_STEP } from '@levelport/core/formats/monkey-shines';
import type { LevelParts } from '../../../importer.js';

/** The name that one of the game's properties has now. A remap leaves the former in `original`. */
export function nameNow({ original }: Pick<Annotated, 'original'>, name: string): string {
  const renamed = Object.entries(original?.propertyNames ?? {});
  return renamed.find(([, former]) => former === name)?.[0] ?? name;
}

export const formerClass = (owner?: Annotated & { class?: string }) =>
  owner?.original?.class ?? owner?.class;

export interface Find {
  area: FlatArea;
  entity: FlatEntity;
}

/** What stands where in a level, in the game's own terms, whatever a remap has renamed. */
export class Survey {
  readonly screens: FlatArea[];
  readonly #tiles;

  constructor({ areas, tilesets = [] }: LevelParts) {
    this.screens = areas.filter((area) => area.kind === 'flat');
    this.#tiles = new Map(tilesets.map(({ id, tiles }) => [id, mapById(tiles)]));
  }

  tileOf(ref?: TileRef) {
    return ref && this.#tiles.get(ref.tileset)?.get(ref.tile);
  }

  /** An object that was added in an editor has its class from its tile. */
  classOf(entity: FlatEntity) {
    const tile = this.tileOf(entity.sprite);
    return entity.original?.class ?? formerClass(tile?.class === entity.class ? tile : entity);
  }

  entities(classes: readonly unknown[], areas = this.screens): Find[] {
    return areas.flatMap((area) =>
      area.entities
        .filter((entity) => classes.includes(this.classOf(entity)))
        .map((entity) => ({ area, entity })),
    );
  }

  /** The top left corners of a screen's cells that hold a tile of these classes. */
  *cells(classes: readonly unknown[], { layers, grid }: FlatArea): Generator<Vec2> {
    const { columns, cellWidth, cellHeight } = grid;
    for (const layer of walkLayers(layers)) {
      if (layer.kind !== 'tiles') continue;
      const fits = layer.palette.map((ref) => classes.includes(formerClass(this.tileOf(ref))));
      for (const [at, cell] of fits.includes(true) ? layer.cells.entries() : []) {
        if (fits[cell - 1])
          yield [(at % columns) * cellWidth, Math.floor(at / columns) * cellHeight];
      }
    }
  }

  /** A goodie may be an object, or painted into a cell. */
  countGoodies(classes: readonly string[]): number {
    const listed = this.entities(classes).filter(
      ({ entity }) => !entity.properties[nameNow(entity, 'unlisted')],
    );
    return listed.length + this.screens.flatMap((area) => [...this.cells(classes, area)]).length;
  }

  /** The ids of the screens that join this one, directly or not. Walls are not looked at. */
  joinedTo(first: number): Set<string> {
    const left = new Set(this.screens.map(({ id }) => id));
    const joined = new Set(left.delete(`${first}`) ? [`${first}`] : []);
    for (const id of joined) {
      for (const step of SCREEN_STEP.flatMap((one) => [one, -one])) {
        const next = `${Number(id) + step}`;
        if (left.delete(next)) joined.add(next);
      }
    }
    return joined;
  }
}
