import { expect, test } from 'vitest';
import { compareSent } from '../../src/measure/verify/compare.ts';
import { numberLines } from '../../src/model/source.ts';

const file = (name, text) => ({ file: name, lines: numberLines(text) });
const A = file('a', '# Style\n\nIndent with tabs.\n```\nPrefer short names.\n');
const B = file('b', 'Never push to main.\n');
const C = file('c', 'Write tests first.\n');
const compare = (predicted, sent, candidates = [A, B, C], own = '') =>
  compareSent(predicted, sent, candidates, own).map((one) => `${one.kind} ${one.file}:${one.line}-${one.endLine}`);
const TEXT_A = '# Style\nIndent with tabs.\n```\nPrefer short names.\n';

test("the host's own framing and spacing make no difference", () => {
  expect(
    compare([A, B], `You are an agent.\r\n  ${TEXT_A.replace('with', ' with')}\n\n<file>Never push to main.</file>`),
  ).toEqual([]);
});

test('nor does its escaping', () => {
  expect(compare([file('d', 'Write "a < b" &amp; more')], 'Write &quot;a &lt; b&quot; &amp;amp; more')).toEqual([]);
});

test.each([
  ['a lost file', [A, B], 'Never push to main.', ['not-sent a:1-5']],
  ['a cut', [A], '# Style\nIndent with tabs.\n```\nPrefer sho', ['not-sent a:5-5']],
  ['part of a longer word', [file('d', 'MK_A')], 'MK_AB', ['not-sent d:1-1']],
  ['a file predicted twice', [B, B], 'Never push to main.', ['not-sent b:1-1']],
  ['an extra file', [B], `Never push to main.\n${TEXT_A}`, ['not-predicted a:1-5']],
  ['a file sent twice', [B], 'Never push to main.\nNever push to main.', ['not-predicted b:1-1']],
  ['one file moved', [A, B, C], `Never push to main.\nWrite tests first.\n${TEXT_A}`, ['out-of-order a:1-5']],
])('%s', (_, predicted, sent, expected) => {
  expect(compare(predicted, sent)).toEqual(expected);
});

test('text in a setting or a description is found without its key', () => {
  const candidates = [
    file('config', 'model = "x"\nnote = "Speak like a pirate."'),
    file('skill', 'description: Deploys the site'),
  ];
  expect(compare([], 'Speak like a pirate.\n- deploy: Deploys the site', candidates)).toEqual([
    'not-predicted skill:1-1',
    'not-predicted config:2-2',
  ]);
});

test("a line that the host says by itself is not the user's", () => {
  expect(compare([], 'Write tests first.', [C], 'Be kind.\nWrite tests first.')).toEqual([]);
});
