import { unzipSync } from 'fflate';
import { exportFiles, load } from '#test/support/levels.js';
import { patchFiles } from '../../index.js';

export const asInputs = (files, folder) =>
  Object.entries(files).map(([name, bytes]) => ({
    name: `${folder}/${name}`,
    bytes: Buffer.from(bytes as string),
  }));

/** A plan in JSON, with the moves that a user has in Tiled. Points are the game's. */
export class Plan {
  static async of(input, options?) {
    const data = await load(input, options);
    return new Plan((await exportFiles(data, 'tmj')).files, data.level);
  }

  map;
  #name;

  constructor(
    readonly exported,
    readonly level,
  ) {
    this.#name = Object.keys(exported).find((name) => name.endsWith('.tmj'));
    this.map = JSON.parse(exported[this.#name]);
  }

  fresh = () => new Plan(this.exported, this.level);

  get files() {
    return { ...this.exported, [this.#name]: JSON.stringify(this.map) };
  }

  /** As the first release wrote it: with no record of its level. */
  get bare() {
    return Object.fromEntries(
      Object.entries(this.files).filter(([name]) => !name.startsWith('levelport')),
    );
  }

  layer = (storey, type = 'objectgroup') =>
    this.map.layers[storey].layers.find((layer) => layer.type === type);

  get objects() {
    return this.map.layers.flatMap((_, storey) => this.layer(storey).objects);
  }

  find = (className) => this.objects.find(({ type }) => type === className);

  storeyOf = (object) =>
    this.map.layers.findIndex((_, storey) => this.layer(storey).objects.includes(object));

  move(object, [x, y]) {
    const toGame = JSON.parse(this.map.properties.find(({ name }) => name === 'toGame').value);
    return Object.assign(object, {
      x: (x - toGame[3]) / toGame[0],
      y: (y - toGame[7]) / toGame[5],
    });
  }

  set(object, name, value, type = typeof value === 'number' ? 'float' : 'string') {
    const others = (object.properties ?? []).filter((property) => property.name !== name);
    object.properties = value === undefined ? others : [...others, { name, type, value }];
  }

  delete(object) {
    const { objects } = this.layer(this.storeyOf(object));
    objects.splice(objects.indexOf(object), 1);
  }

  toStorey(object, storey) {
    this.delete(object);
    this.layer(storey).objects.push(object);
  }

  add(type, point, storey = 0) {
    return this.#put({ type, point: true }, point, storey);
  }

  copy(object, point) {
    return this.#put(structuredClone(object), point, this.storeyOf(object));
  }

  #put(object, point, storey) {
    this.layer(storey).objects.push(Object.assign(object, { id: this.map.nextobjectid++ }));
    return this.move(object, point);
  }
}

/** `members` are the patched files, with those of a pack unpacked. */
export async function patch(original, edited, options?) {
  const inputs = typeof original === 'string' ? original : asInputs(original, 'game');
  const result = await patchFiles(inputs, asInputs(edited, 'export'), options);
  const members = result.files.map(({ path, bytes }) =>
    /\.(pk3|dpk)$/.test(path) ? unzipSync(bytes) : { [path]: bytes },
  );
  return {
    ...result,
    members: Object.assign({}, ...members),
    texts: result.edits.map(({ text }) => text),
  };
}
