// Uses the converter page as a person would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from './cli.js';

/** Runs `levelport web`. */
export async function serveConverter(args = ['--port', '0']) {
  const server = spawn(process.execPath, [CLI, 'web', ...args]);
  const [line] = await once(server.stdout, 'data');
  // Until it is gone, it keeps the test's process from ending.
  const gone = once(server, 'close');
  function stop() {
    server.kill();
    return gone;
  }
  return { url: String(line).trim(), stop };
}

/** Drags files and folders from the disk, and lets go of them over an element. */
export async function drop(page, paths, selector = '#drop') {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [paths].flat(), dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: x + 20, y: y + 20, data });
  await session.detach();
}

export const atRest = (page) => page.locator('#activity').waitFor({ state: 'hidden' });

/** Presses a button from the keyboard, and gives the path of what is downloaded. */
export async function download(page, button = '#download') {
  const [file] = await Promise.all([page.waitForEvent('download'), page.press(button, 'Enter')]);
  return file.path();
}
