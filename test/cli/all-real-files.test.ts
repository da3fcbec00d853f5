import { relative } from 'node:path';
import { runCli } from '#test/support/cli.js';
import { tempFolder } from '#test/support/folders.js';
import { dataPath, describeWith } from '#test/support/outside.js';

describeWith({ data: '.' }, 'all the real files together', () => {
  test('one run draws every game, and names each file that it cannot use', () => {
    const { json } = runCli([
      'thumbnail',
      dataPath(),
      '--size',
      '96',
      '--json',
      '--quiet',
      '-o',
      tempFolder(),
    ]);
    const nameOf = (path) => relative(dataPath(), path).replaceAll('\\', '/');
    const failed = json.levels.filter(({ status }) => status === 'failed');
    expect(new Set(failed.map(({ source }) => nameOf(source)))).toEqual(
      new Set(['starlancer/real/Resource.FAT']),
    );
    expect(json.levels.map(({ game }) => game)).toEqual(
      expect.arrayContaining([
        'monkey-shines',
        'toee',
        'quake3',
        'starlancer',
        'thief1',
        'thief2',
        'shock2',
        'tiled',
      ]),
    );
    expect(json.diagnostics.filter(({ code }) => code === 'internal-error')).toEqual([]);
    expect(json.diagnostics.map(({ place }) => nameOf(place.file))).toEqual(
      expect.arrayContaining([
        'quake3/relatives/quake2.bsp',
        'dark-engine/archives/subtitles-only.zip',
        'starlancer/real/AL3.QFS',
      ]),
    );
  });
});
