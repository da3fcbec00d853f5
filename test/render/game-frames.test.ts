import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { runCli } from '../support/cli.js';
import { readFiles, tempFolder } from '../support/folders.js';
import { dataPath, describeWith } from '../support/outside.js';

const channelsOf = (file) => sharp(file).removeAlpha().raw().toBuffer();

describeWith({ data: 'quake3' }, 'frames of the running game', () => {
  const folder = dataPath('quake3', 'screenshots');
  const { shots } = JSON.parse(readFileSync(join(folder, 'cameras.json'), 'utf8'));

  test.each(shots)(
    '$image is matched within 4 in 255',
    async ({ image, pack, eye, yaw, pitch }) => {
      const out = tempFolder();
      const camera = ['--camera', [...eye, yaw, pitch].join()];
      const input = dataPath('quake3', pack);
      expect(runCli(['thumbnail', input, '--size', '640x480', ...camera, '-o', out]).status).toBe(
        0,
      );

      const ours = await channelsOf(Object.values(readFiles(out))[0]);
      const theirs = await channelsOf(join(folder, image));
      expect(ours.length).toBe(theirs.length);
      const { abs } = Math;
      const error = ours.reduce((sum, value, at) => sum + abs(value - theirs[at]), 0) / ours.length;
      expect(error).toBeLessThan(4);
    },
  );
});
