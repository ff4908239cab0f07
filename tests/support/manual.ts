import fs from 'node:fs';
import path from 'node:path';

export const PROJECT = path.resolve(import.meta.dirname, '../..');

export const blocksOf = (text, language) =>
  Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm')), ([, block]) => block);

export const blocksOnPage = (name, language) =>
  blocksOf(fs.readFileSync(path.join(PROJECT, 'docs', name), 'utf8'), language);

/** Output with the time and the commit that the manual shows. */
export const asInManual = (text) =>
  text.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, '2026-03-01 09:00').replace(/\b[\da-f]{7}\b/g, 'abc1234');
