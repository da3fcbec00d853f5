// No edit passes in silence: it is written, or it is an error with its place.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportLevel } from '@levelport/exporters';
import { patchFiles } from '@levelport/importers/patch';
import { buildBsp } from '#test/builders/quake3/bsp.js';
import { twoStoreys } from '#test/builders/quake3/editable.js';
import { tempFolder } from '#test/support/folders.js';
import { load } from '#test/support/levels.js';
import { memoryFolder } from '#test/support/memory-folder.js';
import { MODULE } from '../toee/patch-support.js';
import { changed, changesOf } from './changes.js';
import { byName, WORLD } from './support.js';

/**
 * Takes minutes: the samples, each kind of object for itself, removals, Tiled's own fields and the
 * `level.json`. Else each property is changed once, in small levels without art.
 */
const IS_THOROUGH = Boolean(process.env.LEVELPORT_PATCH_ALL);

const NO_EDITS = [
  // How Tiled shows a part, and how it keeps its files.
  /: @(visible|hidden|opacity|color|viewBounds|onlyShowAdjacentMaps|objectgroup|objectalignment)/,
  /: @(id|type|version|tiledversion|next\w+id|encoding|infinite|image(width|height)?|images\..*)$/,
  /^layer .*: @(name|x|y)$/,
  /^(map|tileset .*): @(width|height|name|columns|tilecount)$/,
  /^(object .*: @(width|height|point)|world: @maps|area: @placement\.[xy])/,
  // What levelport notes for itself and for loaders.
  /: (entityId|ownerId|@source\.(format|path))$/,
  /: no (entityId|ownerId|role|title|holds|firstMap|collides|collision_layer_1|godot_node_type|unity:IsTrigger|\w+Object|\w+LeftOut|serial)$/,
  // Without these, the rest still says the same.
  /: no (classname|planHeight|sheet|speed[XY]|animation|facing|slow|lock\.\w+|exit\..*Map)$/,
];

/** Another frame of the same sprite. */
const NO_EDITS_OF_WORLD = [
  /(monster|drainer|_door): @(gid|sprite\.tile)$/,
  /sprites: @tileheight$/,
];

/** A layer that is worked out, and a step of one pixel for what has only a tile. */
const NO_EDITS_OF_MAP = [/Reachable: /, /jump_point: @([xy]|position\.0)$/];

/** The look of a plan, and its legend. */
const NO_EDITS_OF_PLAN = [/^(map|tile.*|layer .*): @/];

async function isSilent(original, folder) {
  try {
    return (await patchFiles(original, folder)).files.length === 0;
  } catch (error) {
    return !error.place?.file;
  }
}

describe.each([
  ['monkey-shines/moonlit-temple.bin', undefined, byName([WORLD]), NO_EDITS_OF_WORLD],
  ['toee/wayside.dat', 'SHRINE', MODULE, NO_EDITS_OF_MAP],
  ['quake3/court.pk3', undefined, { 'hall.bsp': buildBsp(twoStoreys()) }, NO_EDITS_OF_PLAN],
])('%s', (sample, id, small, ownNoEdits) => {
  test.each(IS_THOROUGH ? ['tmj', 'json'] : ['tmj'])(
    'as %s',
    async (format) => {
      const original = IS_THOROUGH ? join('samples', sample) : memoryFolder('input', small);
      const folder = tempFolder();
      await exportLevel(await load(original, IS_THOROUGH ? { id } : {}), format, folder);
      const [tried, silent] = [new Set(), []];
      for (const file of readdirSync(folder).filter((name) =>
        /\.(tmj|world)$|^level\.json/.test(name),
      )) {
        const path = join(folder, file);
        const text = readFileSync(path, 'utf8');
        const kind = { tmj: 'map', world: 'world', json: 'level' }[file.split('.').at(-1)];
        for (const change of changesOf(JSON.parse(text), kind)) {
          const { name } = change;
          // The members of a rule or a record are read as one.
          const key = IS_THOROUGH ? name : name.replace(/ .*:/, ':').replace(/\..*/, '');
          if (tried.has(key) || (!IS_THOROUGH && /: (no |@)/.test(name))) continue;
          if ([...NO_EDITS, ...ownNoEdits].some((pattern) => pattern.test(name))) continue;
          tried.add(key);
          writeFileSync(path, changed(text, change));
          if (await isSilent(original, folder)) silent.push(name);
        }
        writeFileSync(path, text);
      }
      expect(await isSilent(original, folder)).toBe(true);
      expect(tried.size).toBeGreaterThan(20);
      expect(silent).toEqual([]);
    },
    1_800_000,
  );
});
