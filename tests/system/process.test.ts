import { expect, test } from 'vitest';
import { runProcess } from '../../src/system/process.ts';

test('many children at once share one exit listener, and leave none', async () => {
  const before = process.listenerCount('exit');
  const options = { cwd: '.', env: process.env, timeoutMs: 600_000 };
  const runs = Array.from({ length: 12 }, () => runProcess('git', ['--version'], options));
  expect(process.listenerCount('exit')).toBe(before + 1);
  expect((await Promise.all(runs)).map(({ status }) => status)).toEqual(runs.map(() => 0));
  expect(process.listenerCount('exit')).toBe(before);
});
