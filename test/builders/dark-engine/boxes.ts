/** Worlds for tests are boxes of air or water, `{ from, to }`, that touch but do not overlap. */

export function holds({ from, to }, point) {
  for (let axis = 0; axis < 3; axis++) {
    if (point[axis] < from[axis] || point[axis] > to[axis]) return false;
  }
  return true;
}

const otherAxes = (axis) => [(axis + 1) % 3, (axis + 2) % 3];

function overlapOf(face, box, axis) {
  const from = face.from.map((value, at) => (at === axis ? value : Math.max(value, box.from[at])));
  const to = face.to.map((value, at) => (at === axis ? value : Math.min(value, box.to[at])));
  return otherAxes(axis).every((at) => from[at] < to[at]) ? { from, to } : undefined;
}

/** The rectangles of `face` that are left around a hole in it. */
function around(face, hole, axis) {
  const parts = [];
  let { from, to } = face;
  for (const at of otherAxes(axis)) {
    if (from[at] < hole.from[at]) parts.push({ from, to: to.with(at, hole.from[at]) });
    if (to[at] > hole.to[at]) parts.push({ from: from.with(at, hole.to[at]), to });
    [from, to] = [from.with(at, hole.from[at]), to.with(at, hole.to[at])];
  }
  return parts;
}

/** Clockwise from inside the box. */
function loopOf({ from, to }, axis, inward) {
  const [u, v] = otherAxes(axis);
  const corners = [from, from.with(u, to[u]), to, from.with(v, to[v])];
  return inward > 0 ? corners.reverse() : corners;
}

/** A box's six sides, cut into walls and into portals to the boxes that it touches. */
export function facesOf(box, boxes) {
  return [0, 1, 2, 3, 4, 5].flatMap((plane) => {
    const [axis, inward] = [plane >> 1, plane & 1 ? -1 : 1];
    const level = (inward > 0 ? box.from : box.to)[axis];
    const side = { from: box.from.with(axis, level), to: box.to.with(axis, level) };
    const portals = [];
    let walls = [side];
    boxes.forEach((other, destination) => {
      const touches = (inward > 0 ? other.to : other.from)[axis] === level;
      const opening = touches && overlapOf(side, other, axis);
      if (!opening) return;
      portals.push({ ...opening, destination });
      walls = walls.flatMap((wall) => {
        const hole = overlapOf(wall, opening, axis);
        return hole ? around(wall, hole, axis) : wall;
      });
    });
    const normal = [0, 0, 0].with(axis, inward);
    return [...walls, ...portals].map((face) => ({
      ...face,
      plane,
      normal,
      corners: loopOf(face, axis, inward),
    }));
  });
}
