import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsedBlocks, plainBlocks } from '../../src/markdown/blocks.ts';
import { rulesInText, rulesOf } from '../../src/markdown/rules.ts';
import { searchRules } from '../../src/markdown/search.ts';
import { sectionsOf } from '../../src/markdown/sections.ts';
import { AT_START, numberLines } from '../../src/model/source.ts';

const rulesIn = (text) => rulesInText('/r/a.md', 'project', text);
const outline = (text) => rulesIn(text).map(({ line, endLine, text: words }) => [line, endLine, words]);
const source = (file, lines, more) => ({
  file,
  layer: 'project',
  kind: 'instructions',
  trigger: AT_START,
  importedBy: [],
  lines,
  ...more,
});

test('joins wrapped lines, and inherits headings and lead-ins', () => {
  expect(rulesIn('# A\n## B\nNever:\n- push\n  to main\n  - or tags\n\nPlain.\n- item\n').slice(1)).toEqual(
    [
      { line: 4, endLine: 5, text: 'push to main', leadIns: ['Never:'] },
      { line: 6, endLine: 6, text: 'or tags', leadIns: ['Never:', 'push to main'] },
      { line: 8, endLine: 8, text: 'Plain.', leadIns: [] },
      { line: 9, endLine: 9, text: 'item', leadIns: [] },
    ].map((rule) => ({ file: '/r/a.md', layer: 'project', headings: ['A', 'B'], ...rule })),
  );
});

test.each([
  [
    'a sentence a line',
    'One.\nTwo.\n',
    [
      [1, 1, 'One.'],
      [2, 2, 'Two.'],
    ],
  ],
  ['a wrapped paragraph', 'One and\ntwo.\n', [[1, 2, 'One and two.']]],
  [
    'CRLF and no final line end',
    '- a\r\n- b',
    [
      [1, 1, 'a'],
      [2, 2, 'b'],
    ],
  ],
  ['table rows', '| k | v |\n|-|-|\n| a | b |\n', [[3, 3, 'a | b']]],
  ['code', '```\n- no\n```\n\n    no\n\n- yes\n', [[7, 7, 'yes']]],
  ['front matter', '---\nname: no\n---\nyes\n', [[4, 4, 'yes']]],
  ['comments', '<!-- no\n\n- no -->\n- yes <!-- no -->\n', [[4, 4, 'yes']]],
  ['imports', '@docs/no.md\n- yes\n', [[2, 2, 'yes']]],
  [
    'tags around Markdown',
    '<rules>\n- a\n- b\n</rules>\n',
    [
      [2, 2, 'a'],
      [3, 3, 'b'],
    ],
  ],
  ['the generated block', '<!-- rulehold:order -->\n1. no\n<!-- /rulehold:order -->\nyes\n', [[4, 4, 'yes']]],
  ['a generated block with no end', '<!-- rulehold:order -->\n\n- yes\n', [[3, 3, 'yes']]],
])('reads %s', (_, text, expected) => {
  expect(outline(text)).toEqual(expected);
});

test('reads a file across an import, in the order sent, and gives the same objects again', () => {
  const sources = () => [
    source('/r/main.md', numberLines('# Git\n- first\n', 5)),
    source('/r/other.md', numberLines('- imported\n')),
    source('/r/main.md', numberLines('- last\n', 9), { continued: true }),
  ];
  const rules = rulesOf(sources());
  expect(rules.map(({ text, line, headings }) => [text, line, headings])).toEqual([
    ['first', 6, ['Git']],
    ['imported', 1, []],
    ['last', 9, ['Git']],
  ]);
  expect(rulesOf(sources()).map((rule, at) => rule === rules[at])).toEqual([true, true, true]);
});

test('the quick reading of a plain file is that of the Markdown parser', () => {
  const start = fc.constantFrom('', '', '- ', '- ', '* ', '# ', '### ', '####### ', '#', '-', '  ', '1. ', '> ', '-  ');
  const word = fc.constantFrom(...'Use~a b~it.~Never:~`x`~**B**~é'.split('~'));
  const sign = fc.constantFrom(...' ~#~ #~|~<!--~```~---~===~**~*~\t~\\~[a]: b~@a~\u00A0'.split('~'));
  const piece = fc.oneof({ arbitrary: word, weight: 5 }, sign);
  const line = fc.tuple(start, fc.array(piece, { maxLength: 3 })).map(([first, rest]) => first + rest.join(''));
  const files = fc.sample(fc.array(fc.oneof({ arbitrary: line, weight: 3 }, fc.constant('')), { maxLength: 5 }), {
    seed: 1,
    numRuns: 8000,
  });
  const plain = files.map((lines) => numberLines(lines.join('\n'))).filter((lines) => plainBlocks(lines)?.length);
  expect(plain.length).toBeGreaterThan(500);
  expect(plain.map(plainBlocks)).toEqual(plain.map(parsedBlocks));
});

test('a section runs to the next heading of its level, and code starts none', () => {
  expect(sectionsOf('# A\n## B\n```\n# no\n```\nC\n-\ntext\n# D\n')).toEqual([
    { heading: 'A', level: 1, line: 1, endLine: 8 },
    { heading: 'B', level: 2, line: 2, endLine: 5 },
    { heading: 'C', level: 2, line: 6, endLine: 8 },
    { heading: 'D', level: 1, line: 9, endLine: 9 },
  ]);
});

test.each([
  ['indent', ['Use 4-space indentation', 'No tabs in YAML']],
  ['pushing', ['Never push']],
  ['deploy', ['Ask first']],
  ['注释', ['代码注释必须使用中文']],
  ['cafe', ['Spell café right']],
  ['kubernetes', []],
])('a search for %s', (words, expected) => {
  const rules = rulesIn(
    '- No tabs in YAML\n- Use 4-space indentation\n- Never push\n- 代码注释必须使用中文\n- Spell café right\n# Deploys\n- Ask first\n',
  );
  expect(searchRules(rules, words).map(({ rule }) => rule.text)).toEqual(expected);
});
