import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { flatLevel, levelFiles } from '#test/builders/levels.js';
import { hueOf, SAMPLES } from './site.js';

export function programs(site) {
  test('loadLevel opens a level.json, finds its images, and names what it cannot open', async () => {
    const files = {
      ...(await levelFiles('/levels/one', flatLevel())),
      '/': '<link rel="icon" href="data:,">',
      '/level.js': readFileSync(new URL('../../dist/level.js', import.meta.url)),
      '/other.json': '{}',
    };
    const server = createServer(({ url }, response) => {
      response
        .setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html')
        .end(files[url]);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      const page = await site.visit(`http://127.0.0.1:${server.address().port}/`);
      const seen = await page.evaluate(`(async () => {
        const { loadLevel } = await import('/level.js');
        const level = await loadLevel('levels/one/level.json');
        const image = Object.assign(new Image(), { src: level.urlOf(level.tilesets[0].sheet.image) });
        await image.decode();
        return [level.areas[0].entities[0].class, image.width, await loadLevel('other.json').catch(String)];
      })()`);
      expect(seen).toEqual([
        'coin',
        48,
        'Error: other.json: This is no level: it has no number as its schemaVersion.',
      ]);
    } finally {
      server.close();
      server.closeAllConnections();
    }
  });

  test("the manual's program for three.js shows the game's light, and opens a door", async () => {
    const manual = readFileSync(new URL('../../docs/formats/gltf.md', import.meta.url), 'utf8');
    const [, program] = manual.match(/^```js load-level\.js\n([\s\S]*?)^```/m);
    const page = `import * as THREE from 'three';
      ${program.replace("import * as THREE from 'three';", '')}
      Object.assign(window, { THREE, loadLevel });`;
    const stdin = { contents: page, resolveDir: SAMPLES };
    const [{ text }] = (await build({ stdin, bundle: true, write: false })).outputFiles;
    const glb = readFileSync(globSync('out/**/*.glb', { cwd: site.cwd, absolute: true })[0]);
    await site.visit('about:blank');
    await site.page.addScriptTag({ content: text });
    const [floor, shut, opened] = await site.page.evaluate(
      async (url) => {
        const { scene, mixer, open } = await loadLevel(url);
        const renderer = new THREE.WebGLRenderer();
        const camera = new THREE.PerspectiveCamera();
        camera.position.set(0, 1, 3);
        const colorAt = (...point) => {
          camera.lookAt(...point);
          renderer.render(scene, camera);
          const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
          gl.readPixels(150, 75, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
          return [...pixel].slice(0, 3);
        };
        const before = [colorAt(3, 0, 0), colorAt(0, 1, 0)];
        open('door');
        mixer.update(5);
        return [...before, colorAt(0, 1, 0)];
      },
      `data:model/gltf-binary;base64,${glb.toString('base64')}`,
    );
    const offBy = (color, wanted) =>
      Math.max(...color.map((value, at) => Math.abs(value - wanted[at])));
    expect(offBy(floor, [192, 96, 48])).toBeLessThan(8);
    expect([shut, opened].map(hueOf)).toEqual(['red', 'green']);
    expect(opened[1]).toBeLessThan(130);
  });
}
