// In jest's sandbox each use of a global is a slow call, which loops over pixels feel. This one
// has an ordinary global object, where Node can make one.
import { constants, createContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

export default class extends TestEnvironment {
  constructor(config, context) {
    super(config, context);
    if (!constants?.DONT_CONTEXTIFY) return;
    const global = createContext(constants.DONT_CONTEXTIFY);
    for (const key of Reflect.ownKeys(this.global)) {
      if (!Object.hasOwn(global, key))
        Object.defineProperty(global, key, Object.getOwnPropertyDescriptor(this.global, key));
    }
    // The rest is as jest's own environment has it.
    Object.assign(global, { global, ArrayBuffer, Uint8Array });
    global.Symbol.asyncDispose ??= Symbol.asyncDispose;
    global.Symbol.dispose ??= Symbol.dispose;
    global.Error.stackTraceLimit = 30;
    this.context = global;
    this.global = global;
  }
}
