import {
  type Blobs,
  type FlatEntity,
  type Level,
  mapById,
  type Tile,
  type TileRef,
  type Tileset,
  walkLayers,
} from '@levelport/core';
import { invalidRemap } from './read-remap.js';
import { repack } from './repack.js';
import { type RuleBook, tileKey } from './rule-book.js';
import type { TileTarget } from './rules.js';

function targetOf(target: TileTarget, from?: TileRef): TileRef | undefined {
  if (typeof target === 'number') return from && { tileset: from.tileset, tile: target };
  const colon = target.lastIndexOf(':');
  return { tileset: target.slice(0, colon), tile: Number(target.slice(colon + 1)) };
}

interface FormerTile {
  tile: Tile;
  tileset: Tileset;
}

const keyOf = (tileset: Tileset, tile: number) => tileKey({ tileset: tileset.id, tile });

/** Moves tiles to their new numbers, and points cells, sprites and animations at them. In place. */
export class Retiler {
  /** The level's tiles as they were, by key. */
  readonly #former = new Map<string, FormerTile>();
  readonly #placed = new Map<string, Tile>();
  /** The former tile that each of those stands for. */
  readonly #origins = new Map<Tile, FormerTile & { to: TileRef }>();
  /** Where each former tile is now. */
  readonly #moves = new Map<string, TileRef>();
  readonly #changed = new Set<Tileset>();
  readonly #tilesets: Map<string, Tileset>;

  /** @param own The user's sheets, which replace the art of the tiles that move to them. */
  constructor(
    private readonly level: Level,
    private readonly own: readonly Tileset[],
    private readonly book: RuleBook,
    private readonly file?: string,
  ) {
    this.#tilesets = mapById(level.tilesets);
    for (const tileset of level.tilesets) {
      for (const tile of tileset.tiles)
        this.#former.set(keyOf(tileset, tile.id), { tile, tileset });
      tileset.tiles = [];
    }
    for (const tileset of own) {
      this.#tilesets.set(tileset.id, tileset);
      for (const tile of tileset.tiles) this.#placed.set(keyOf(tileset, tile.id), tile);
    }
  }

  run(blobs: Blobs): void {
    this.#moveTiles();
    for (const area of this.level.areas) {
      if (area.kind !== 'flat') continue;
      for (const entity of area.entities) {
        this.#pointWays(entity);
        this.#pointSprite(entity);
      }
      if (area.player?.sprites) this.#pointPoses(area.player.sprites);
      for (const layer of walkLayers(area.layers)) {
        if (layer.kind === 'tiles')
          layer.palette = layer.palette.map((tile) => ({
            ...tile,
            ...this.#moves.get(tileKey(tile)),
          }));
      }
    }
    this.#pointFrames();
    this.level.tilesets = [...this.#tilesets.values()].filter(
      (tileset) => tileset.tiles.length > 0 || !this.#changed.has(tileset),
    );
    for (const tileset of this.level.tilesets) {
      if (this.#changed.has(tileset) && !this.own.includes(tileset)) repack(tileset, blobs);
    }
  }

  /** Ruled tiles go first; one without a rule that loses its number to them takes a free one. */
  #moveTiles(): void {
    const staying: TileRef[] = [];
    for (const [key, { tile, tileset }] of this.#former) {
      const from = { tileset: tileset.id, tile: tile.id };
      const rule = this.book.find('tiles', key);
      const to = rule === undefined ? from : targetOf(rule, from)!;
      if (tileKey(to) === key) staying.push(from);
      else this.#moves.set(key, this.#place(from, to));
    }
    const isTaken = (tile: TileRef) => this.#placed.has(tileKey(tile)) && !this.#isOwn(tile);
    const displaced = staying.filter(isTaken);
    for (const from of staying)
      if (!isTaken(from)) this.#moves.set(tileKey(from), this.#place(from, from));
    for (const from of displaced) {
      const to = { ...from };
      while (isTaken(to)) to.tile++;
      this.#moves.set(tileKey(from), this.#place(from, to));
    }
  }

  /** Frames, of an animation or of crumbling, live on only where all are still in their tile's tileset. */
  #pointFrames(): void {
    for (const [placed, { tile, tileset, to }] of this.#origins) {
      const follow = (frames: number[] | undefined) => {
        // A sprite's rule copies its tile, and the copy shows its own art.
        const moved = frames?.map((frame) =>
          frame === tile.id ? to : this.#moves.get(keyOf(tileset, frame))!,
        );
        if (!moved?.every((frame) => frame.tileset === to.tileset)) return undefined;
        return moved.map((frame) => frame.tile);
      };
      const loop = follow(tile.animation?.map((frame) => frame.tile));
      if (loop)
        placed.animation = tile.animation!.map((frame, at) => ({ ...frame, tile: loop[at]! }));
      const stages = follow(tile.surface?.crumbleFrames);
      if (stages) placed.surface!.crumbleFrames = stages;
      else delete placed.surface?.crumbleFrames;
    }
  }

  #isOwn = ({ tileset }: TileRef) => this.own.some(({ id }) => id === tileset);

  /** Makes `to` exist, from the former tile `from`. Of several that move there, the first counts. */
  #place(from: TileRef | undefined, to: TileRef): TileRef {
    const former = from && this.#former.get(tileKey(from));
    const existing = this.#placed.get(tileKey(to));
    if (!existing && (!former || this.#isOwn(to)))
      throw invalidRemap(`there is no tile ${tileKey(to)}`, this.file);
    if (!former) return to;
    const { animation: _, ...facts } = structuredClone(former.tile);
    const hasMoved = tileKey(from) !== tileKey(to);
    if (hasMoved) facts.original = { tile: tileKey(from), ...facts.original };
    const tileset = this.#tilesets.get(to.tileset) ?? {
      ...former.tileset,
      id: to.tileset,
      name: to.tileset,
      tiles: [],
    };
    this.#tilesets.set(to.tileset, tileset);
    if (hasMoved) this.#changed.add(tileset).add(former.tileset);
    if (existing && this.#origins.has(existing)) {
      // Its properties now hold for only one of the tiles that it stands for.
      existing.original = { ...existing.original, merged: true };
      return to;
    }

    // Only a tile of the user's own sheet exists without an origin, and it keeps its art.
    const art = existing && { image: existing.image, rect: existing.rect };
    const placed = Object.assign(existing ?? {}, facts, art, { id: to.tile });
    if (!existing) tileset.tiles.push(placed);
    else if (former.tileset.anchor) tileset.anchor ??= former.tileset.anchor;
    this.#placed.set(tileKey(to), placed);
    this.#origins.set(placed, { ...former, to });
    return to;
  }

  /** Where a sprite is now: by the rule for one of these classes, by that for its tile, or with its tile. */
  #follow(sprite: TileRef | undefined, ...classes: string[]): TileRef | undefined {
    const key = sprite && tileKey(sprite);
    const rule = this.book.find('sprites', ...classes, ...(key ? [key] : []));
    const ruled = rule === undefined ? undefined : targetOf(rule, sprite);
    const isNew = ruled && tileKey(ruled) !== key;
    return isNew ? this.#place(sprite, ruled) : this.#moves.get(key ?? '');
  }

  #pointPoses(poses: Record<string, TileRef>): void {
    for (const tile of Object.values(poses)) Object.assign(tile, this.#follow({ ...tile }));
  }

  /** An entity that a rule gives another look must not turn back into its old one. */
  #pointWays({ class: kind, sprite, motion }: FlatEntity): void {
    if (!motion?.sprites) return;
    const isRuled = (name: string, tile?: TileRef) => {
      const rule = this.book.find('sprites', name);
      const to = rule === undefined ? undefined : targetOf(rule, tile);
      return to !== undefined && tileKey(to) !== (tile && tileKey(tile));
    };
    const ruled = Object.values(motion.sprites).map((tile) => isRuled(tileKey(tile), tile));
    if (isRuled(kind, sprite) || new Set(ruled).size > 1) delete motion.sprites;
    else this.#pointPoses(motion.sprites);
  }

  #pointSprite(entity: FlatEntity): void {
    const { sprite } = entity;
    const key = sprite && tileKey(sprite);
    const to = this.#follow(sprite, entity.class);
    if (!to || tileKey(to) === key) return;
    entity.original = { sprite: key ?? null, ...entity.original };
    entity.sprite = { ...sprite, ...to };
  }
}
