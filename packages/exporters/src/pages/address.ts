// Runs in the browser.

/** Browsers refuse a page that rewrites its address at every move of the pointer. */
const QUIET_MS = 120;

export interface AddressFormat<State> {
  read(fields: URLSearchParams): State;
  write(state: State): URLSearchParams;
}

/** Commas and colons mean nothing after a `#`, and read better as they are. */
export const hashOfFields = (fields: URLSearchParams) =>
  `#${fields}`.replace(/%2C|%3A/g, decodeURIComponent);

/**
 * The one place for a page's state, which is mirrored after the `#` of its address. It holds just
 * what the address can, so a copy of the address opens the same page.
 */
export class AddressState<State> {
  #state: State;
  #timer?: ReturnType<typeof setTimeout>;
  #isBehind = false;

  /** @param onChange Told whether the state came from the address, as by Back. */
  constructor(
    private readonly format: AddressFormat<State>,
    private readonly onChange: (wasRead: boolean) => void,
  ) {
    const read = () => format.read(new URLSearchParams(location.hash.slice(1)));
    this.#state = read();
    addEventListener('popstate', () => {
      [this.#state, this.#isBehind] = [read(), false];
      onChange(true);
    });
    // The click may be on a link that leaves the page.
    addEventListener('click', () => this.#catchUp(), { capture: true });
  }

  get now(): Readonly<State> {
    return this.#state;
  }

  /** A change that Back passes over. */
  replace(change: Partial<State>): void {
    this.fillIn(change);
    this.#isBehind = true;
    if (this.#timer === undefined) this.#catchUp();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#catchUp();
    }, QUIET_MS);
  }

  /** A change that Back undoes. */
  push(change: Partial<State>): void {
    this.#catchUp();
    const before = this.#hash();
    this.fillIn(change);
    if (this.#hash() !== before) this.#mirror('pushState');
  }

  /** Adds what follows from the address anyway, and so leaves the address as it is. */
  fillIn(change: Partial<State>): void {
    this.#state = this.format.read(this.format.write({ ...this.#state, ...change }));
    this.onChange(false);
  }

  #hash = () => hashOfFields(this.format.write(this.#state));

  #catchUp(): void {
    if (this.#isBehind) this.#mirror('replaceState');
  }

  #mirror(method: 'pushState' | 'replaceState'): void {
    this.#isBehind = false;
    try {
      history[method](null, '', location.href.split('#')[0] + this.#hash());
    } catch {
      // A page in a frame may have no address to change, and works as well without.
    }
  }
}
