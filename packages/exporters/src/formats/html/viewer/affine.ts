import {
  type Area,
  composeAffine,
  cross,
  dot,
  subtract,
  type Vec2,
  type Vec3,
} from '@levelport/core';

/** Where a pixel of a plan lies in another area, by way of the game's coordinates that both know. */
export function carryOver([right, down]: Vec2, from: Area, to: Area): Vec3 {
  const column = (of: number[], at: number): Vec3 => [of[at]!, of[at + 4]!, of[at + 8]!];
  const inGame = column(composeAffine(from.toGame, [1, 0, 0, right, 0, 1, 0, down, 0, 0, 1, 0]), 3);
  const [x, y, z] = [column(to.toGame, 0), column(to.toGame, 1), column(to.toGame, 2)];
  const way = subtract(inGame, column(to.toGame, 3));
  const volume = dot(x, cross(y, z));
  return [cross(y, z), cross(z, x), cross(x, y)].map((side) => dot(way, side) / volume) as Vec3;
}
