import type { Player, SpatialArea } from '@levelport/core';

/** The area's player, or a person of ordinary size where it names none that makes sense. */
export function playerOf({ player, metresPerUnit }: SpatialArea): Player {
  if (player && player.radius > 0 && player.height > 0) return player;
  const metres = (length: number) => length / metresPerUnit;
  return {
    radius: metres(0.4),
    height: metres(1.8),
    eyeHeight: metres(1.6),
    stepHeight: metres(0.45),
    jumpHeight: metres(1.1),
    maxSlopeDegrees: 45,
  };
}
