import type { Affine, Vec2 } from '../../level/types.js';

/** The same way back to the game's coordinates, for points that first go through `toArea`. */
export function affineThrough(toGame: Affine, toArea: (point: Vec2) => Vec2): Affine {
  const [origin, alongX, alongY] = [toArea([0, 0]), toArea([1, 0]), toArea([0, 1])];
  return [0, 4, 8].flatMap((start) => {
    const [perX = 0, perY = 0, perZ = 0, constant = 0] = toGame.slice(start);
    const step = ([x, y]: Vec2) => perX * (x - origin[0]) + perY * (y - origin[1]);
    return [step(alongX), step(alongY), perZ, perX * origin[0] + perY * origin[1] + constant].map(
      (value) => value + 0,
    );
  });
}

export function shiftAffine(toGame: Affine, [dx, dy]: Vec2): Affine {
  return affineThrough(toGame, ([x, y]) => [x + dx, y + dy]);
}
