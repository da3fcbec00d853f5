import { ascending, countBelow, groupBy, tally } from './collections.js';

test('groups and tallies keep the order of first sight', () => {
  expect([...groupBy(['bb', 'a', 'cc'], ({ length }) => length).values()]).toEqual([
    ['bb', 'cc'],
    ['a'],
  ]);
  expect(Object.fromEntries(tally('bab'))).toEqual({ b: 2, a: 1 });
});

test('numbers ascend by value, each once', () => {
  expect(ascending([10, 9, 10, -1])).toEqual([-1, 9, 10]);
});

test('a bound is found before, among and after equal keys', () => {
  const below = (bound) => countBelow([1, 3, 3, 5], bound, (key) => key);
  expect([0, 3, 4, 6].map(below)).toEqual([0, 1, 3, 4]);
});
