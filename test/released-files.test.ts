import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readFiles } from '#test/support/folders.js';
import { exportFiles, load } from '#test/support/levels.js';

// These were written by a release, and stand for its users' files: never write them again.
const FIXTURES = fileURLToPath(new URL('./fixtures/level-v1', import.meta.url));

test.each(readdirSync(FIXTURES))(
  'a level.json of version 1 from %s opens whole, and exports',
  async (game) => {
    const folder = join(FIXTURES, game);
    const loaded = await load(folder);
    expect(loaded.level).toEqual(JSON.parse(readFileSync(join(folder, 'level.json'), 'utf8')));
    const { 'level.json': _, ...blobs } = readFiles(folder);
    expect((await exportFiles(loaded, 'json')).files).toMatchObject(blobs);
    for (const format of ['tiled', 'png']) {
      expect(Object.keys((await exportFiles(loaded, format, { scale: 0.25 })).files)).not.toEqual(
        [],
      );
    }
    expect(loaded.diagnostics).toEqual([]);
  },
);
