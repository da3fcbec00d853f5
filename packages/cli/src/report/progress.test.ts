import { Progress } from './progress.js';

function run(isTTY) {
  const written = [];
  let now = 0;
  const progress = new Progress(
    4,
    { isTTY, columns: 80, write: (text) => written.push(text) },
    () => now,
  );
  now = 20_000;
  progress.advance('first\x1b[2J');
  progress.finish();
  return written;
}

test('a terminal gets a bar with the time left, which is cleared at the end', () => {
  const [, bar, last] = run(true);
  expect(bar).toMatch(/█{6}.*░{18}.*1\/4, 60 s left {2}first\ufffd/);
  expect(last).toBe('\r\x1b[2K');
});

test('anything else gets plain lines', () => {
  expect(run(false)).toEqual(['[1/4] first\ufffd[2J\n']);
});
