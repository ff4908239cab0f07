import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { HOSTS } from '../src/hosts/registry.ts';

const SOURCE = path.resolve(import.meta.dirname, '../src');

test('outside hosts/, no code tells one host from another', () => {
  const quotedId = new RegExp(
    `[=!]==? ?'(?:${HOSTS.map(({ id }) => id).join('|')})'|hosts/(?:${HOSTS.map(({ id }) => id).join('|')})/`,
  );
  const files = fs
    .readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name) && !name.startsWith('hosts'));
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((name) => quotedId.test(fs.readFileSync(path.join(SOURCE, name), 'utf8')))).toEqual([]);
});
