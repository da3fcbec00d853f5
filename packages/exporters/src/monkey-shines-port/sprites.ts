import type { FlatEntity, Vec2 } from '@levelport/core';
import {
  PORT_ENUMS,
  type PortSprite,
  SCREEN,
  SPRITE_SIZE,
  sweptSpan,
} from '@levelport/core/formats/monkey-shines';
import { Settings } from './settings.js';
import type { SpriteSheets } from './sprite-sheets.js';

type Complain = (loss: string) => void;

const PROPERTIES = 'set sheet row facing speedX speedY animation slow minX maxX minY maxY'.split(
  ' ',
);

/** @param set The set that its tile shows, which counts for more than its properties. */
export function portSprite(
  entity: FlatEntity,
  position: Vec2,
  set: number,
  sheets: SpriteSheets,
  complain: Complain,
): PortSprite | undefined {
  const settings = new Settings(entity.properties, complain);
  settings.allowOnly(PROPERTIES);
  const stated = settings.integer('set') ?? set;
  if (stated !== set)
    complain(`Its property says set ${stated}, but it shows set ${set}, which counts.`);

  const look = lookOf(
    set,
    settings.choice('facing', ['fixed', 'horizontal', 'vertical']),
    sheets,
    complain,
  );
  if (!look) return undefined;
  const kind = PORT_ENUMS.spriteClass.find((name) => name === entity.class);
  if (!kind) complain('The port has no such class of sprite. It becomes a monster.');

  const [x, y] = (['X', 'Y'] as const).map((axis) =>
    motionAlong(axis, entity, position, settings, complain),
  );
  return {
    ...look,
    start: position,
    box: { corner: [x!.min, y!.min], size: [x!.max - x!.min, y!.max - y!.min] },
    // The port subtracts its speeds.
    speed: [0 - x!.speed, 0 - y!.speed],
    animation: settings.choice('animation', ['cycling', 'increasing']),
    slow: settings.flag('slow'),
    class: kind ?? 'monster',
  };
}

function lookOf(
  set: number,
  facing: 'fixed' | 'horizontal' | 'vertical',
  sheets: SpriteSheets,
  complain: Complain,
): Pick<PortSprite, 'sheet' | 'forced' | 'twoSets'> | undefined {
  const turns = facing !== 'fixed' && sheets.has(set + 1);
  if (facing !== 'fixed' && !turns) complain(`It does not turn, since there is no set ${set + 1}.`);
  const sheet = sheets.find(set, turns);
  if (sheet === undefined) {
    complain("It is left out, since the port's pack has no room for another sheet.");
    return undefined;
  }
  const sets = sheets.sheets[sheet]!;
  if (turns) return { sheet, forced: 'none', twoSets: facing };
  if (sets.length === 1) return { sheet, forced: 'none', twoSets: 'single' };
  return { sheet, forced: sets[0] === set ? 'row 0' : 'row 1', twoSets: 'horizontal' };
}

/** The range gives the limits, unless it says no more than the properties do. */
function motionAlong(
  axis: 'X' | 'Y',
  { range }: FlatEntity,
  [x, y]: Vec2,
  settings: Settings,
  complain: Complain,
): { speed: number; min: number; max: number } {
  const speed = settings.integer(`speed${axis}`) ?? 0;
  const [min, max] = [settings.integer(`min${axis}`), settings.integer(`max${axis}`)];
  const [position, screenSize] = axis === 'X' ? [x, SCREEN.width] : [y, SCREEN.height];
  const span = range && (axis === 'X' ? [range.x, range.width] : [range.y, range.height]);
  const [start = position, length = SPRITE_SIZE] = span?.map(Math.round) ?? [];
  const hasRoom = length > SPRITE_SIZE;

  if (min !== undefined && max !== undefined) {
    if (speed === 0 && hasRoom)
      complain(`Its range along ${axis} has no effect while speed${axis} is 0.`);
    const isAsRange = sweptSpan(min, max).join() === [start, length].join();
    if (speed === 0 || isAsRange || (!hasRoom && min <= max)) return { speed, min, max };
  }
  if (span && !hasRoom && min !== undefined && speed !== 0) {
    complain(`It has speed${axis}, but its range leaves it no room to move.`);
  }
  if (!span && speed !== 0) {
    complain(`It has speed${axis} but no range, so it crosses the whole screen.`);
    return { speed, min: 0, max: screenSize - SPRITE_SIZE };
  }
  return { speed, min: start, max: start + length - SPRITE_SIZE };
}
