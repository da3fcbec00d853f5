/** A point through an area's `toGame`, as the manual tells its readers to work it out. */
export const applyAffine = (affine, [x, y, z]) =>
  [0, 4, 8].map((at) => affine[at] * x + affine[at + 1] * y + affine[at + 2] * z + affine[at + 3]);
