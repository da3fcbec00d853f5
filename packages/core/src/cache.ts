import { LRUCache } from 'lru-cache';

/** Forgets what was used longest ago. */
class Shelf {
  readonly #values: LRUCache<object | string, object>;

  constructor(private readonly budget: number) {
    this.#values = new LRUCache({ maxSize: budget });
  }

  get<Value extends object>(key: object | string): Value | undefined {
    return this.#values.get(key) as Value | undefined;
  }

  /** The newest value is kept whatever its size. */
  set(key: object | string, value: object, bytes: number): void {
    this.#values.set(key, value, { size: Math.max(1, Math.min(bytes, this.budget)) });
  }

  delete(key: object | string): void {
    this.#values.delete(key);
  }

  clear(): void {
    this.#values.clear();
  }
}

/** @internal Keeps what is dear to make again. */
export class Cache extends Shelf {
  static readonly BUDGET_BYTES = 192 * 2 ** 20;

  /** For what is made of files and pixels. One level's worth of those would push it out. */
  readonly results = new Shelf(Cache.BUDGET_BYTES / 2);

  constructor() {
    super(Cache.BUDGET_BYTES);
  }

  override clear(): void {
    super.clear();
    this.results.clear();
  }
}
