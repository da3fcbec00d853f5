import type { Vec2 } from '../../level/types.js';
import {
  PORT_ENUMS,
  type PortGoodie,
  type PortHazard,
  type PortScreen,
  type PortSprite,
  type PortTile,
  type PortWorld,
} from './port-world.js';
import { MessageWriter } from './protobuf.js';

const message = () => new MessageWriter();

/** Every field is written, zeros too: the port refuses a point that lacks one. */
export function writePortWorld(world: PortWorld): Uint8Array {
  const writer = message().text(1, world.name);
  for (const goodie of world.goodies) writer.message(2, goodieEntry(goodie));
  for (const screen of world.screens) writer.message(3, screenEntry(screen));
  for (const [index, hazard] of world.hazards.entries()) {
    writer.message(4, hazardMessage(hazard, index));
  }
  return writer.uint32(5, world.bonusScreen).text(6, world.author).finish();
}

const point = ([x, y]: Readonly<Vec2>) => message().int32(1, x).int32(2, y);

function goodieEntry({ kind, screen, cell }: PortGoodie): MessageWriter {
  const goodie = message().uint32(1, kind).uint32(2, screen).message(3, point(cell));
  return message().text(1, `${screen}X${cell[0]},${cell[1]}`).message(2, goodie);
}

function hazardMessage({ explodes, death, harmless }: PortHazard, index: number): MessageWriter {
  return message()
    .uint32(1, index)
    .uint32(2, Number(explodes))
    .choice(3, PORT_ENUMS.death, death)
    .uint32(4, Number(harmless));
}

function screenEntry({ id, background, start, sprites, tiles }: PortScreen): MessageWriter {
  const { kind, value } = background;
  const screen = message()
    .uint32(1, id)
    .message(2, message().uint32(1, value).choice(2, PORT_ENUMS.background, kind))
    .message(3, point(start));
  for (const sprite of sprites) screen.message(4, spriteMessage(sprite));
  for (const tile of tiles) screen.message(5, tileMessage(tile));
  return message().uint32(1, id).message(2, screen);
}

function tileMessage({ sheet, index }: PortTile): MessageWriter {
  const isBelt = sheet === 'conveyors';
  const tile = message()
    .uint32(1, isBelt ? index >> 1 : index)
    .choice(3, PORT_ENUMS.tile, sheet);
  return isBelt ? tile.uint32(4, 1 + (index & 1)) : tile;
}

function spriteMessage(sprite: PortSprite): MessageWriter {
  const { corner, size } = sprite.box;
  return message()
    .uint32(1, sprite.sheet)
    .message(2, point(sprite.start))
    .message(3, message().message(1, point(corner)).message(2, point(size)))
    .message(4, point(sprite.speed))
    .choice(5, PORT_ENUMS.animation, sprite.animation)
    .uint32(6, sprite.slow ? 2 : 1)
    .choice(7, PORT_ENUMS.spriteClass, sprite.class)
    .choice(8, PORT_ENUMS.forced, sprite.forced)
    .choice(9, PORT_ENUMS.twoSets, sprite.twoSets);
}
