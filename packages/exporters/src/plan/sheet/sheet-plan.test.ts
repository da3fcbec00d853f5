import { boundsOf } from '@levelport/core';
import { entity } from '#test/builders/levels.js';
import { moveOntoSheet } from './sheet-plan.js';

const PANEL = { x: 200, y: 50, width: 100, height: 100 };
const pairs = (...numbers) => numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));

test('a volume is cut off at the edge of its panel', () => {
  const shape = { kind: 'polygon', points: pairs(-30, -30, 30, -30, 30, 30, -30, 30) };
  const moved = moveOntoSheet(entity('room', { position: [90, 10], shape }), PANEL);
  expect(moved.position).toEqual([290, 60]);
  expect(boundsOf(moved.shape.points)).toEqual({ x: -30, y: -10, width: 40, height: 40 });
});

test('so is a path', () => {
  const path = { points: pairs(50, 50, 150, 50, 150, 80), closed: true };
  const moved = moveOntoSheet(entity('guard', { position: [50, 50], path }), PANEL);
  expect(moved.path).toEqual({ points: pairs(250, 100, 300, 100) });
});

test('what lies outside its panel has no place on the sheet', () => {
  expect(moveOntoSheet(entity('far', { position: [150, 50] }), PANEL).position).toBeUndefined();
});
