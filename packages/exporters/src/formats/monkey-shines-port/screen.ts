import {
  type FlatArea,
  type FlatEntity,
  type Layer,
  type TileLayer,
  type Vec2,
  walkLayers,
} from '@levelport/core';
import {
  EMPTY_PORT_TILE,
  GOODIE_CLASSES,
  isFlipped,
  type PortSprite,
  type PortTile,
  SCREEN,
  SHEETS,
  TILE_SIZE,
} from '@levelport/core/formats/monkey-shines';
import { type Complain, cellName, type Losses, Settings } from './losses.js';
import type { GameSheets, SpriteSheets } from './sheets.js';
import { portSprite } from './sprites.js';

const OUTSIDE = 'It lies outside the 32 x 20 cells of a screen, and is left out.';

const isOnScreen = ([column, row]: Vec2) =>
  column >= 0 && column < SCREEN.columns && row >= 0 && row < SCREEN.rows;

const cellNumber = ([column, row]: Vec2) => row * SCREEN.columns + column;

/** What of one area the port can hold. It goes by what is seen in an editor: tiles and positions. */
export class ScreenContents {
  readonly tiles: PortTile[] = Array.from({ length: SCREEN.cells }, () => EMPTY_PORT_TILE);
  readonly sprites: PortSprite[] = [];
  readonly goodies = new Map<number, { kind: number; cell: Vec2 }>();
  /** In tiles. */
  start?: Vec2;

  constructor(
    private readonly area: FlatArea,
    private readonly sheets: GameSheets,
    private readonly spriteSheets: SpriteSheets,
    private readonly losses: Losses,
  ) {
    const layers = [...walkLayers(area.layers)];
    const overlays = new Set(
      layers.filter(({ purpose }) => purpose === 'overlay').map(({ id }) => id),
    );
    for (const entity of area.entities)
      if (!overlays.has(entity.layer ?? '')) this.#addEntity(entity);
    for (const layer of layers.filter(({ id }) => !overlays.has(id))) {
      this.#checkLook(layer);
      if (layer.kind === 'tiles') this.#addTiles(layer);
    }
  }

  #checkLook({ name, offset, opacity = 1, tint, parallax }: Layer): void {
    if (offset?.some(Boolean) || opacity < 1 || tint || parallax?.some((factor) => factor !== 1)) {
      this.losses.ofScreen(`The offset, opacity, tint or parallax of layer "${name}" is ignored.`);
    }
  }

  #addTiles({ cells, palette }: TileLayer): void {
    const { columns, origin: [left, top] = [0, 0] } = this.area.grid;
    const entries = palette.map((tile) => this.sheets.entryOf(tile));
    for (const [at, value] of cells.entries()) {
      if (value === 0) continue;
      const cell: Vec2 = [left + (at % columns), top + Math.floor(at / columns)];
      const complain = (loss: string) => this.losses.ofCell(cell, loss);
      const [tile, entry] = [palette[value - 1]!, entries[value - 1]];
      if (!entry || entry.sheet === 'sprites') {
        complain(`The port cannot hold a tile of "${tile.tileset}" in a cell. It is left out.`);
        continue;
      }
      if (isFlipped(tile)) complain('The port cannot flip or turn a tile. It is kept upright.');
      if (entry.sheet === 'goodies') this.#addGoodie(entry.index, cell, complain);
      else if (!isOnScreen(cell)) complain(OUTSIDE);
      else {
        if (this.tiles[cellNumber(cell)] !== EMPTY_PORT_TILE) {
          complain('The port has one layer of tiles, so only the upper tile is kept.');
        }
        this.tiles[cellNumber(cell)] = { sheet: entry.sheet, index: entry.index };
      }
    }
  }

  #addGoodie(kind: number, cell: Vec2, complain: Complain): void {
    if (!GOODIE_CLASSES[kind]) complain('The port has no such goodie. It is left out.');
    else if (!isOnScreen(cell)) complain(OUTSIDE);
    else {
      if (this.goodies.has(cellNumber(cell))) complain('It replaces another goodie in its cell.');
      this.goodies.set(cellNumber(cell), { kind, cell });
    }
  }

  #addEntity(entity: FlatEntity): void {
    const complain = (loss: string) => this.losses.ofEntity(entity, loss);
    const entry = entity.sprite && this.sheets.entryOf(entity.sprite);
    const [left, top] = this.area.grid.origin ?? [0, 0];
    const [x, y] = entity.position ?? [Number.NaN, Number.NaN];
    const position: Vec2 = [Math.round(x + left * TILE_SIZE), Math.round(y + top * TILE_SIZE)];
    if (!position.every((value) => Math.abs(value) < 2 ** 20)) {
      complain('It is nowhere near the screen, and is left out.');
    } else if (entity.class === 'start' || entity.role === 'start') {
      if (this.start) complain('A screen has one start, so this second one is left out.');
      this.start ??= [Math.trunc(position[0] / TILE_SIZE), Math.trunc(position[1] / TILE_SIZE)];
    } else if (entry?.sheet === 'sprites') {
      checkUpright(entity, SHEETS.sprites.cellSize, complain);
      const sprite = portSprite(entity, position, entry.index, this.spriteSheets, complain);
      if (sprite) this.sprites.push(sprite);
    } else if (
      entry?.sheet === 'goodies' ||
      (!entity.sprite && GOODIE_CLASSES.includes(entity.class))
    ) {
      this.#addGoodieEntity(entity, entry?.index ?? GOODIE_CLASSES.indexOf(entity.class), position);
    } else if (entry) {
      complain('It is left out: the port holds such a tile only in a tile layer.');
    } else {
      complain(
        "It is left out: the port holds only starts, and the game's own sprites and goodies.",
      );
    }
  }

  #addGoodieEntity(entity: FlatEntity, kind: number, [x, y]: Vec2): void {
    const complain = (loss: string) => this.losses.ofEntity(entity, loss);
    const settings = new Settings(entity.properties, complain);
    settings.allowOnly(['serial', 'unlisted']);
    if (settings.flag('unlisted')) {
      complain('It is left out, being only a tile in the original. Clear "unlisted" to keep it.');
      return;
    }
    checkUpright(entity, TILE_SIZE, complain);
    const shown = GOODIE_CLASSES[kind];
    if (shown && entity.class !== shown) complain(`It shows a ${shown}, which counts.`);
    const cell: Vec2 = [Math.round(x / TILE_SIZE), Math.round(y / TILE_SIZE)];
    if ((x % TILE_SIZE || y % TILE_SIZE) && isOnScreen(cell)) {
      complain(`The port keeps goodies on the grid, so it moves to ${cellName(cell)}.`);
    }
    this.#addGoodie(kind, cell, complain);
  }
}

function checkUpright(entity: FlatEntity, side: number, complain: Complain): void {
  const { sprite, rotationDegrees = 0 } = entity;
  const { width, height } = sprite?.size ?? { width: side, height: side };
  if (rotationDegrees % 360 || (sprite && isFlipped(sprite)) || width !== side || height !== side) {
    complain('The port cannot flip, turn or scale it. It is kept as it is drawn in its sheet.');
  }
}
