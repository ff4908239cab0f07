import fs from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdits, planEdit } from '../../src/system/edits.ts';
import { disk } from '../../src/system/file-system.ts';
import { encodeText } from '../../src/system/text.ts';
import { scratch } from '../support/scratch.ts';

const appendTo = (file) => planEdit(disk, file, (text) => `${text}two\r\n`);

test.each(['utf8', 'utf8-bom', 'utf16le', 'utf16be'])('an edit keeps the encoding %s', (encoding) => {
  const { at } = scratch({ 'repo/a.md': encodeText('één\r\n', encoding) });
  applyEdits([appendTo(at('repo/a.md'))]);
  expect(fs.readFileSync(at('repo/a.md'))).toEqual(encodeText('één\r\ntwo\r\n', encoding));
});

test('an edit goes through a link and leaves it a link', () => {
  const { at, read } = scratch({ 'repo/a.md': 'one\r\n' }, { links: { 'repo/b.md': 'a.md' } });
  applyEdits([appendTo(at('repo/b.md'))]);
  expect([fs.readlinkSync(at('repo/b.md')), read('repo/a.md')]).toEqual(['a.md', 'one\r\ntwo\r\n']);
});

test('no file is written if one of them changed after the plan', () => {
  const { at, read, write } = scratch({ 'repo/a.md': 'a', 'repo/b.md': 'b' });
  const edits = [appendTo(at('repo/a.md')), appendTo(at('repo/b.md'))];
  write({ 'repo/b.md': 'changed' });
  expect(() => applyEdits(edits)).toThrow('changed in the meantime');
  expect([read('repo/a.md'), read('repo/b.md')]).toEqual(['a', 'changed']);
});

test('a file in a legacy encoding is refused rather than damaged', () => {
  const { at } = scratch({ 'repo/a.md': Buffer.from('café', 'latin1') });
  expect(() => appendTo(at('repo/a.md'))).toThrow('not valid UTF-8');
});
