import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { controlIn, propose } from '../support/lint.ts';
import { scratch } from '../support/scratch.ts';

const ANY = { kind: 'content', regex: String.raw`\bany\b` };

function judge(guard, before, after, name = 'a.ts') {
  const box = scratch({ [`repo/${name}`]: before }, { git: [] });
  return propose(box, controlIn(box, guard), { [name]: after });
}

describe('only new matches count', () => {
  test.each([
    ['untouched', 'let a: any;\n', '// top\nlet a: any;\n', []],
    ['moved', 'let a: any;\nlet b;\n', 'let b;\nlet a: any;\n', []],
    ['re-indented, with other line ends', 'let a: any;\n', '{\r\n\tlet a: any;\r\n}', []],
    ['re-wrapped', 'function f(a: any, b: any) {}\n', 'function f(\n  a: any,\n  b: any,\n) {}\n', []],
    ['edited after the match', 'let a: any = 1;\n', 'let a: any = 2;\n', []],
    ['swapped for another', 'let a: any;\n', 'let b: any;\n', [1]],
    ['swapped within a line', 'f(a as any, b);\n', 'f(a, b as any);\n', [1]],
    ['swapped between like functions', 'f(a, x as any);\ng(a, x);\n', 'f(a, x);\ng(a, x as any);\n', [2]],
    ['copied above itself', 'x;\nlet a: any;\ny;\n', 'let a: any;\nx;\nlet a: any;\ny;\n', [1]],
    ['copied below itself', 'let a: any;\n', 'let a: any;\nlet a: any;\n', [2]],
    ['doubled on its line', 'f(a as any);\n', 'f(a as any, b as any);\n', [1]],
  ])('%s', async (_, before, after, lines) => {
    expect(await judge(ANY, before, after)).toEqual(lines.map((line) => `a.ts:${line} regex`));
  });

  test('code may move between the files of a patch, but not be copied', async () => {
    const box = scratch({ 'repo/a.ts': 'let a: any;\n' });
    const control = controlIn(box, ANY);
    expect(await propose(box, control, { 'a.ts': undefined, 'b.ts': 'let a: any;\n' })).toEqual([]);
    expect(await propose(box, control, { 'a.ts': 'let a: any;\n\n', 'b.ts': 'let a: any;\n' })).toEqual([
      'b.ts:1 regex',
    ]);
  });

  test('the old text may be UTF-16', async () => {
    expect(await judge(ANY, Buffer.from('\uFEFFlet 名: any;\r\n', 'utf16le'), 'let 名: any;\nlet b;\n')).toEqual([]);
  });

  test('a minified file with thousands of matches is judged', async () => {
    const text = Array.from({ length: 5000 }, (_, index) => `let a${index}:any;`).join('');
    expect(await judge(ANY, text, `${text}\nlet b: any;`)).toEqual(['a.ts:2 regex']);
  });
});

describe('content controls', () => {
  test('cover their files, also through a link, and no others', async () => {
    const links = { 'repo/alias': 'src', 'repo/dangling.ts': 'src/new.ts' };
    const box = scratch({ 'repo/src/a.ts': '' }, { links });
    const control = controlIn(box, { ...ANY, files: ['src/**'] });
    const texts = { 'alias/b.ts': 'any', 'dangling.ts': 'any', 'lib/c.ts': 'any', '../src/d.ts': 'any' };
    expect(await propose(box, control, texts)).toEqual(['src/b.ts:1 regex', 'src/new.ts:1 regex']);
  });

  test('a pattern matches code, and not comments, strings or other languages', async () => {
    const guard = { kind: 'content', pattern: 'console.log($$$)' };
    const text = "// console.log(1)\nconst a = 'console.log(1)';\nconsole\n  .log(a as string);\n";
    expect(await judge(guard, '', text)).toEqual(['a.ts:3 pattern']);
    expect(await judge(guard, text, `\n${text}`)).toEqual([]);
    expect(await judge(guard, '', text, 'a.md')).toEqual([]);
  });

  test('a runaway regex is an error, except in a control that only logs', async () => {
    const box = scratch();
    const run = (mode) =>
      propose(
        box,
        controlIn(box, { kind: 'content', regex: '(a+)+$' }, { mode }),
        { 'a.txt': `${'a'.repeat(60)}!` },
        { deadline: Date.now() + 50 },
      );
    await expect(run('deny')).rejects.toThrow('Control clean could not be checked. The regex /(a+)+$/ took over');
    expect(await run('log')).toEqual([expect.stringContaining('took over')]);
  });
});

describe.skipIf(process.platform === 'win32')('suppression comments', () => {
  const LINT = { kind: 'lint', command: 'true' };

  test.each([
    '// eslint-disable-next-line no-var',
    'a; /* eslint-disable-line */',
    '/*\n  eslint-disable\n*/',
    '/* eslint no-var: "off" */',
    '/* eslint "@typescript-eslint/no-explicit-any": 0 */',
    '/* global jQuery */',
    '{/* @ts-expect-error */}',
    '/// @ts-ignore',
    '// @ts-nocheck',
    '// biome-ignore lint: no',
    'import os  # NOQA',
    '# ruff: noqa: F401',
    'x = 1  # type: ignore[assignment]',
    '# pylint: disable=all',
  ])('%j is refused when new, and passes when old', async (comment) => {
    expect(await judge(LINT, 'a;\n', `${comment}\na;\n`)).toEqual(['a.ts:1 suppression']);
    expect(await judge(LINT, `${comment}\na;\n`, `b;\n${comment}\na;\n`)).toEqual([]);
  });

  test.each([
    '// eslint is slow here',
    '/* global state is shared */',
    '// never use @ts-ignore',
    '/* eslint-enable */',
  ])('%j is no suppression', async (comment) => expect(await judge(LINT, '', comment)).toEqual([]));

  test('an old one cannot be widened or moved onto other code', async () => {
    const old = '// eslint-disable-next-line a\nconst x = f(1);\n';
    expect(await judge(LINT, old, old.replace('(1)', '(2)'))).toEqual([]);
    expect(await judge(LINT, old, old.replace(' a', ' a, b'))).toEqual(['a.ts:1 suppression']);
    expect(await judge(LINT, old, old.replace('\n', '\nconst y = g();\n'))).toEqual(['a.ts:1 suppression']);
  });

  test("the policy's own list replaces the usual one", async () => {
    const text = '// @ts-ignore\n// hush\n';
    expect(await judge({ ...LINT, suppressions: ['// hush'] }, '', text)).toEqual(['a.ts:2 suppression']);
    expect(await judge({ ...LINT, suppressions: [] }, '', text)).toEqual([]);
  });
});

describe.skipIf(process.platform === 'win32')('when: after', () => {
  test('lets the write through, then reports once what the write added', async () => {
    const linter = '#!/bin/sh\n! grep -n TODO | sed "s/^\\([0-9]*\\):.*/stdin:\\1: unfinished/" | grep .\n';
    const box = scratch({ 'repo/lint.sh': linter, 'repo/a.txt': 'TODO old\n' });
    const control = controlIn(box, { kind: 'lint', when: 'after', command: './lint.sh' });
    const texts = { 'a.txt': 'TODO old\nTODO new\n', 'b.txt': 'TODO\n' };

    expect(await propose(box, control, texts)).toEqual([]);
    for (const [name, text] of Object.entries(texts)) fs.writeFileSync(box.at(`repo/${name}`), text);
    const after = (session = 'one') => propose(box, control, texts, { moment: 'after-tool', session });
    expect(await after('another')).toEqual([]);
    expect(await after()).toEqual(['a.txt:2 lint', 'b.txt:1 lint']);
    expect(await after()).toEqual([]);
  });
});
