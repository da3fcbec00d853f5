import {
  bytesOf,
  type Color,
  clamp,
  mix,
  type Pixels,
  packRgba,
  parseColor,
} from '@levelport/core';
import { applyCurve, countBrightness, exposureCurve } from '../../../render/raster/exposure.js';
import { checkRenderSize, paintFrame } from '../../../render/raster/render.js';
import { isOccluder } from '../../../render/raster/scene.js';
import { halve } from '../../../render/raster/texture.js';
import { topView, type Window } from '../../../render/raster/view.js';
import {
  drawOccluders,
  emptyFrame,
  numberParts,
  projectParts,
} from '../../../render/raster/visibility.js';
import type { Building } from '../building.js';
import { Room } from '../room.js';
import type { Storey } from '../split.js';
import { outsideCut } from './culling.js';
import { type Cutaway, cutAwayAbove } from './cutaway.js';
import { PixelCells } from './pixel-cells.js';
import { Pools } from './pools.js';
import { Presence } from './presence.js';
import { footOf, Relief } from './relief.js';
import { Walls } from './walls.js';

/** A plan is to be read, so the level's light only tints it. */
const LIGHT = { ambient: 0.42, meanBrightness: 120, gains: [0.5, 9] } as const;
const WALL = packRgba(236, 240, 248) | 0;
const UNCHANGED = Uint8Array.from({ length: 256 }, (_, value) => value);

/** A picture up to this size is drawn twice as large and halved, which smooths its edges. */
const MOST_PIXELS_TO_DOUBLE = 640 * 640;

/**
 * Each storey from above, over a dim view of those below it. They are built up on one frame, lowest
 * first: each adds only what lies between its cut and the one before, so nothing is coloured twice.
 * A picture's pixels are reused for the next.
 */
export async function* drawStoreys(
  building: Building,
  storeys: readonly Storey[],
  final: Window,
  background: Color,
): AsyncGenerator<Pixels> {
  const { player, lattice, blobs, furniture, cutaways } = building;
  checkRenderSize(final, { area: building.area.id });
  const factor = final.width * final.height <= MOST_PIXELS_TO_DOUBLE ? 2 : 1;
  const window = enlarged(final, factor);
  const { width, height } = window;
  const body = player.height * final.pixelsPerUnit;
  const thickness = clamp(body / 8, 1, 4) * factor;
  const sizes = { width, line: thickness / 2, shadow: clamp(body / 2, 2, 24) * factor };
  const ground = packRgba(...parseColor(background)) | 0;

  const spare = blobs.cache.borrow();
  const room = new Room(spare);
  const count = width * height;
  // These are the frame's ids, then the queue of the presence, and at last the picture.
  const texels = room.take(Int32Array, count);
  const frame = emptyFrame(topView(window), room.take(Float32Array, count), texels);
  const colors = room.zeros(Int32Array, count);
  const [strengths, changes] = [room.take(Uint8Array, count), room.take(Uint8Array, count)];
  const parts = projectParts(numberParts(building.parts), frame.view);
  const occluders = parts.filter(({ part }) => isOccluder(part));
  const cells = new PixelCells(lattice, window);
  const walls = new Walls(building, cells, thickness, room);
  const pools = new Pools(building, cells, frame, colors, room);
  const presence = new Presence(cells, walls, strengths, texels);
  let below: Cutaway | undefined;
  for (const storey of storeys) {
    const cutaway = cutaways.get(storey) ?? cutAwayAbove(building, storey, furniture, below);
    cutaways.set(storey, cutaway);
    frame.front = cells.cutOf(cutaway.heights);
    frame.ids.fill(0);
    drawOccluders(occluders, frame, outsideCut(occluders, cells, cutaway, below));
    await paintFrame(parts, frame, colors, blobs, LIGHT.ambient);
    frame.back = frame.front;
    below = cutaway;

    const foot = footOf(storey, player);
    const counts = countBrightness(colors, frame.nearness, foot);
    const curve = exposureCurve(counts, LIGHT.meanBrightness, LIGHT.gains);
    pools.find(storey, cutaway.zones);
    walls.trace({ heights: pools.heights, cutaway, foot });
    presence.find(cutaway.zones);
    const relief = new Relief(pools.heights, changes, storey, player, sizes);
    compose(texels, window, { colors, curve, pools, relief, strengths, ground });
    addWalls(texels, walls);
    const data = bytesOf(factor === 2 ? halve({ width, height, texels }).texels : texels);
    yield { width: final.width, height: final.height, data };
  }
  blobs.cache.giveBack(spare);
}

function enlarged({ left, top, pixelsPerUnit, width, height }: Window, factor: number): Window {
  const size = { width: (width * factor) | 0, height: (height * factor) | 0 };
  return { left, top, pixelsPerUnit: pixelsPerUnit * factor, ...size };
}

interface Layers {
  colors: Int32Array;
  curve: Uint8Array;
  pools: Pools;
  relief: Relief;
  strengths: Uint8Array;
  ground: number;
}

function compose(picture: Int32Array, { width, height }: Window, layers: Layers): void {
  picture.fill(layers.ground);
  for (let y = 0; y < height; y++) composeRow(picture, y * width, (y + 1) * width, layers);
}

/** Finishes each run of pixels that show, and lays it on the ground. */
function composeRow(picture: Int32Array, first: number, end: number, layers: Layers): void {
  const { colors, curve, pools, relief, strengths, ground } = layers;
  for (let at = first; at < end; at++) {
    while (at < end && strengths[at] === 0) at++;
    const start = at;
    while (at < end && strengths[at] === 255 && colors[at]! >> 24 === -1) at++;
    const isWhole = at > start;
    while (!isWhole && at < end && isFaint(strengths[at]!, colors[at]!)) at++;
    if (at === start) continue;
    if (pools.isInRowOf(start)) {
      applyCurve(colors, picture, start, at, curve);
      pools.wash(picture, start, at);
      relief.apply(picture, picture, start, at, UNCHANGED);
    } else relief.apply(colors, picture, start, at, curve);
    if (!isWhole) fade(picture, start, at, strengths, ground);
    at--;
  }
}

function isFaint(strength: number, color: number): boolean {
  return strength !== 0 && color !== 0 && (strength & (color >> 24)) !== 255;
}

function fade(picture: Int32Array, start: number, end: number, shares: Uint8Array, ground: number) {
  for (let at = start; at < end; at++) {
    const share = shares[at]! * ((picture[at]! >> 24) & 255);
    picture[at] = mix(ground, picture[at]! | ~0xffffff, (share / 254) | 0);
  }
}

function addWalls(picture: Int32Array, { pixels, coverage }: Walls): void {
  for (let index = 0; index < pixels.length; index++) {
    const at = pixels[index]!;
    picture[at] = mix(picture[at]!, WALL, coverage[at]!);
  }
}
