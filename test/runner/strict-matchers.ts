// Vitest lets these pass for a value of the wrong type, such as a message that is `undefined`.
const isText = (value) => typeof value === 'string';
const SUITS = {
  toBeCloseTo: (value) => typeof value === 'number',
  toMatch: isText,
  toContain: (value, item) => (isText(value) ? isText(item) : Boolean(value?.[Symbol.iterator])),
};

for (const [name, suits] of Object.entries(SUITS)) {
  chai.Assertion.overwriteMethod(
    name,
    (matcher) =>
      function (...args) {
        const value = chai.util.flag(this, 'object');
        if (!suits(value, ...args)) throw new TypeError(`${name} cannot judge ${value}.`);
        return matcher.apply(this, args);
      },
  );
}
