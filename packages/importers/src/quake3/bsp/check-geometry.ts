import type { Faults, Range } from './faults.js';
import type { MapFile } from './map-file.js';
import { type Brush, type Geometry, isCoordinate, type Surface } from './records.js';

/** The surfaces and brushes of one model whose every index and coordinate can be trusted. */
export interface SoundModel {
  surfaces: Surface[];
  brushes: Brush[];
}

const SURFACE_LOSS = 'The surface is left out.';
const BRUSH_LOSS = 'The brush is left out.';
const MODEL_LOSS = 'The model keeps only the parts that are there.';

/** The engine's compiler stops at 1,024, and cutting a brush takes the square of this. */
const MOST_BRUSH_SIDES = 1024;

const isPatchSide = (side: number) => side >= 3 && side % 2 === 1;

/** Sorts out what the engine never checks, so that later steps need not. */
class GeometryCheck {
  readonly #lumps;
  /** How many vertices before each one have a coordinate that is no number. */
  readonly #badVerticesBefore: Uint32Array;

  constructor(
    map: MapFile,
    private readonly geometry: Geometry,
    private readonly faults: Faults,
  ) {
    this.#lumps = {
      models: map.lump('models'),
      surfaces: map.lump('surfaces'),
      brushes: map.lump('brushes'),
      vertices: map.lump('vertices'),
      indices: map.lump('indices'),
    };
    const { positions } = geometry.vertices;
    const before = new Uint32Array(positions.length / 3 + 1);
    for (let at = 0, bad = 0; at < positions.length; at++) {
      if (!isCoordinate(positions[at]!)) bad++;
      before[((at / 3) | 0) + 1] = bad;
    }
    this.#badVerticesBefore = before;
  }

  /** Each record goes to the first model that names it, which bounds the work. */
  models(): SoundModel[] {
    const { models, surfaces, brushes } = this.geometry;
    const whole = { surfaces: [0, surfaces.length], brushes: [0, brushes.length] } as const;
    const surfaceTaken = new Uint8Array(surfaces.length);
    const brushTaken = new Uint8Array(brushes.length);
    return (models.length > 0 ? models : [whole]).map((model, index) => ({
      surfaces: this.#take('surfaces', model.surfaces, surfaceTaken, index)
        .filter((number) => this.#isSoundSurface(number))
        .map((number) => surfaces[number]!),
      brushes: this.#take('brushes', model.brushes, brushTaken, index)
        .filter((number) => this.#isSoundBrush(number))
        .map((number) => brushes[number]!),
    }));
  }

  #take(what: string, range: Range, taken: Uint8Array, model: number): number[] {
    const place = () => this.#lumps.models.placeOf(model);
    this.faults.checkRange(what, range, taken.length, place, MODEL_LOSS);
    const numbers = [];
    const end = Math.min(range[0] + range[1], taken.length);
    for (let number = Math.max(0, range[0]); number < end; number++) {
      if (taken[number]) {
        this.faults.add(`${what} of its own`, "another model's", place(), MODEL_LOSS);
        break;
      }
      taken[number] = 1;
      numbers.push(number);
    }
    return numbers;
  }

  #isSoundSurface(number: number): boolean {
    const { shaders, surfaces, indices } = this.geometry;
    const surface = surfaces[number]!;
    const { type, vertices, patchWidth: width, patchHeight: height } = surface;
    const place = () => this.#lumps.surfaces.placeOf(number);
    const has = (what: string, range: Range, total: number) =>
      this.faults.checkRange(what, range, total, place, SURFACE_LOSS);
    const refuse = (expected: string, found: string | number, where = place()) => {
      this.faults.add(expected, found, where, SURFACE_LOSS);
      return false;
    };

    if (type === 'bad') return refuse('a surface type from 1 to 5', 'another');
    if (!has('shaders', [surface.shader, 1], shaders.length)) return false;
    if (type === 'flare') return true;
    if (!has('vertices', vertices, this.#lumps.vertices.count)) return false;
    const [first, count] = vertices;
    const before = this.#badVerticesBefore;
    if (count > 0 && before[first + count] !== before[first]) {
      const vertex = before.indexOf(before[first]! + 1, first);
      const where = this.#lumps.vertices.placeOf(Math.max(first, vertex - 1));
      return refuse('coordinates', 'NaN or a number far outside any map', where);
    }
    if (type === 'patch') {
      const fits = isPatchSide(width) && isPatchSide(height) && width * height === count;
      return fits || refuse(`an odd grid of ${count} control points`, `${width} x ${height}`);
    }
    if (type === 'foliage' && !(width >= 0 && height >= 0 && width + height <= count)) {
      return refuse(`foliage of ${count} vertices`, `${height} and ${width} copies`);
    }
    if (!has('indices', surface.indices, indices.length)) return false;
    const [firstIndex, indexCount] = surface.indices;
    if (indexCount % 3) return refuse('three indices for each triangle', `${indexCount} indices`);
    const most = type === 'foliage' ? height : count;
    for (let at = firstIndex; at < firstIndex + indexCount; at++) {
      if (indices[at]! >= 0 && indices[at]! < most) continue;
      const where = this.#lumps.indices.placeOf(at);
      return refuse(`an index among the surface's ${most} vertices`, indices[at]!, where);
    }
    return true;
  }

  #isSoundBrush(number: number): boolean {
    const { shaders, brushes, brushSides, planes } = this.geometry;
    const { sides, shader } = brushes[number]!;
    const place = () => this.#lumps.brushes.placeOf(number);
    const has = (what: string, range: Range, total: number) =>
      this.faults.checkRange(what, range, total, place, BRUSH_LOSS);
    const refuse = (expected: string, found: string | number) => {
      this.faults.add(expected, found, place(), BRUSH_LOSS);
      return false;
    };

    if (!has('shaders', [shader, 1], shaders.length)) return false;
    if (!has('brush sides', sides, brushSides.length)) return false;
    if (sides[1] > MOST_BRUSH_SIDES) return refuse(`at most ${MOST_BRUSH_SIDES} sides`, sides[1]);
    for (let side = sides[0]; side < sides[0] + sides[1]; side++) {
      const plane = brushSides[side]!;
      if (!(plane >= 0 && plane * 4 < planes.length)) {
        return has('planes', [plane, 1], planes.length / 4);
      }
      const at = plane * 4;
      const squared = planes[at]! ** 2 + planes[at + 1]! ** 2 + planes[at + 2]! ** 2;
      if (!(squared > 0.9 && squared < 1.1 && isCoordinate(planes[at + 3]!))) {
        return refuse(`a normal and a distance in plane ${plane}`, 'NaN or numbers out of range');
      }
    }
    return true;
  }
}

/** A map with no models is all world. */
export function soundModels(map: MapFile, geometry: Geometry, faults: Faults): SoundModel[] {
  return new GeometryCheck(map, geometry, faults).models();
}
