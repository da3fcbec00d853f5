// Vitest compares bytes one by one, at microseconds each. It is left to say how they differ.
expect.addEqualityTesters([
  (a, b) =>
    (a instanceof Uint8Array && a.constructor === b?.constructor && Buffer.compare(a, b) === 0) ||
    undefined,
]);
