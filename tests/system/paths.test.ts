import path from 'node:path';
import { expect, test } from 'vitest';
import { relativePosix, toPosix } from '../../src/system/paths.ts';

test('a relative path is the one that Node gives, however the two are written', () => {
  const folders = ['', '/', '/a', '/a/', '/a/..', '/a/b', 'a', '.'];
  const tails = ['', '/', 'b/c', '/b', '/b/', '//b', '/./b', '/../b', '/b/..', '/.b/c.d', '/..b', '/b/.', '/...'];
  for (const folder of folders)
    for (const file of tails.map((tail) => folder + tail))
      expect(relativePosix(folder, file), `${file} from ${folder}`).toBe(toPosix(path.relative(folder, file)));
});
