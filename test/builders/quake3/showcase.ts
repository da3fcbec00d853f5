import { CONTENTS, room, SURFACE, vertex } from './draft.js';
import { buildTga, plainTga } from './tga.js';

export const ARCH = [0, 32, 64].map((y) => [
  [0, y, 0],
  [32, y, 64],
  [64, y, 0],
]);

/** A room with one of each kind of surface, brush and entity. It has no lightmap pages, to stay small. */
export function showcase() {
  const draft = room();
  draft.lightmaps.length = 0;
  const [wall, trigger] = [0, draft.shader('common/trigger', CONTENTS.trigger, SURFACE.nodraw)];
  draft.patch(wall, ARCH);
  draft.patch(draft.shader('textures/test/wall', CONTENTS.solid, SURFACE.nodraw), ARCH);
  draft.surface({ type: 4, shader: wall, origin: [1, 2, 3] });
  const plant = [
    [0, 0, 0],
    [0, 0, 8],
    [8, 0, 0],
    [16, 16, 0],
    [32, 32, 0],
  ].map((point) => vertex(point));
  draft.surface({ type: 5, shader: wall, vertices: plant, indices: [0, 1, 2], patchSize: [2, 3] });
  draft.fogs.push({ name: 'test/fog', brush: 0 });
  for (const [index, name] of ['lamp', 'pad', 'flame', 'grate', 'stain', 'fog'].entries()) {
    draft.quad(draft.shader(`test/${name}`), [-120 + 20 * index, 100, 0], [16, 0, 0], [0, 0, 16]);
  }
  return draft
    .box(
      draft.shader('test/sky', CONTENTS.solid, SURFACE.sky),
      [-32, -32, 120],
      [32, 32, 128],
      '-z',
    )
    .brush(draft.shader('test/water', CONTENTS.water), [-128, -128, 0], [-64, -64, 16])
    .brush(draft.shader('test/lava', CONTENTS.lava), [64, -128, 0], [128, -64, 16])
    .brush(
      draft.shader('common/clip', CONTENTS.clip),
      [96, 0, 0],
      [128, 32, 32],
      [[-Math.SQRT1_2, 0, Math.SQRT1_2, -96 * Math.SQRT1_2]],
    )
    .brushEntity('func_door', { angle: 90, targetname: 'gate' }, () =>
      draft.box(wall, [-64, 32, 0], [-32, 40, 64]),
    )
    .brushEntity('trigger_teleport', { target: 'exit' }, () =>
      draft.brush(trigger, [0, -64, 0], [16, -48, 64]),
    )
    .entity('misc_teleporter_dest', { targetname: 'exit', origin: [-90, 60, 24] })
    .entity('info_player_intermission', { origin: [0, 60, 114], target: 'exit' })
    .entity('light', { origin: [0, 0, 100], light: 200, _color: [1, 0.5, 0] });
}

const SCRIPT = `
test/lamp {
  { map $lightmap }
  { map textures/test/wall
    blendFunc filter }
  { map textures/test/glow
    blendFunc add
    rgbGen wave sin 0.5 0.25 0 1 }
}
test/pad {
  { map textures/test/wall }
  { clampMap textures/test/glow
    blendFunc GL_ONE GL_ONE
    tcMod scale 2 2 }
  { map textures/test/holes
    blendFunc blend
    tcMod transform 1 0 0 1 0 0 }
}
test/flame {
  cull none
  { animMap 10 textures/test/holes.tga textures/test/glow.tga
    blendFunc GL_SRC_ALPHA GL_ONE }
}
test/grate { implicitMask textures/test/holes
}
test/stain { polygonOffset
  { map textures/test/glow
    blendFunc filter }
}
test/fog { fogParms ( 1 0.5 0 ) 256
}
test/sky { skyParms env/box 256 -
  { map textures/test/holes
    blendFunc blend
    tcMod scale 16 16 }
}
`;

/** What the showcase's shaders need, by path. The left half of `holes` is clear. */
export const showcaseArt = () => ({
  'scripts/test.shader': SCRIPT,
  'textures/test/wall.tga': plainTga(200, 150, 100),
  'textures/test/glow.tga': plainTga(100, 50, 0),
  'textures/test/holes.tga': buildTga(4, (x) => [80, 80, 80, x < 2 ? 0 : 255]),
  'env/box_up.tga': plainTga(0, 0, 200),
});
