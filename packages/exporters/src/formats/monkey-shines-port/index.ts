import { type Area, LevelportError, safeName } from '@levelport/core';
import { MONKEY_SHINES, writePortWorld } from '@levelport/core/formats/monkey-shines';
import { zipSync } from 'fflate';
import type { Exporter } from '../../exporter.js';
import { Backgrounds } from './backgrounds.js';
import { packGraphics } from './graphics.js';
import { reportEditedGround } from './ground.js';
import { reportOwnRules } from './losses.js';
import { GameSheets, SpriteSheets } from './sheets.js';
import { packSounds } from './sounds.js';
import { portWorld } from './world.js';

/** PNG and Ogg gain nothing from packing. A zip holds local time, so this is the same anywhere. */
const ZIP_OPTIONS = { level: 0, mtime: new Date(1980, 0, 1) } as const;

const hasStandIns = (area: Area) =>
  area.kind === 'flat' && area.layers.some(({ purpose }) => purpose === 'stand-in');

/** A world for the Java port of Monkey Shines: `NAME.world`, and its resource pack `NAME.zip`. */
export const exportPortWorld: Exporter = async function* (data, _options, report) {
  const { level } = data;
  if (level.source.game !== MONKEY_SHINES) {
    throw new LevelportError(
      'format-mismatch',
      `Only a Monkey Shines world can be written for its port, and "${level.id}" is a level of ${level.source.game}.`,
      {},
      'To bring back a world from Tiled, give the whole exported folder, with its levelport.json.',
    );
  }
  const sheets = new GameSheets(level);
  const contents = {
    sheets,
    spriteSheets: new SpriteSheets(sheets.entriesOf('sprites')),
    backgrounds: new Backgrounds(data),
  };
  const world = await portWorld(level, contents, report);
  const pack = [
    ...(await packGraphics(data, contents, report)),
    ...(await packSounds(data, report)),
  ];
  if (level.areas.some(hasStandIns)) {
    const hint = "Give the world's resource pack of the port (a .zip) with --assets.";
    report.warn(
      'missing-art',
      'The pack holds stand-ins for tiles, sprites or backgrounds.',
      {},
      hint,
    );
  }
  if (level.properties.redKeys !== undefined) {
    const facts =
      "the header's totals and door screens, the hazards' sounds or the goodies' serials";
    report.info('not-exported', `The port has no place for ${facts}, and needs none of them.`);
  }

  reportOwnRules(level, report);
  reportEditedGround(sheets, report);

  const name = safeName(level.id);
  yield { path: `${name}.world`, contents: writePortWorld(world) };
  yield { path: `${name}.zip`, contents: zipSync(Object.fromEntries(pack), ZIP_OPTIONS) };
};
