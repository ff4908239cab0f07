import Ajv from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PRESETS } from '../../src/policy/init/presets.ts';
import { parsePolicy } from '../../src/policy/parse.ts';
import { regexFault } from '../../src/policy/patterns.ts';
import { policyJsonSchema } from '../../src/policy/schema.ts';
import { describeError, RuleholdError } from '../../src/system/errors.ts';

const load = (text) => parsePolicy([{ file: 'rulehold.yaml', level: 'project', base: '/', text }]);

function errorFor(text) {
  try {
    load(text);
    return 'It loads.';
  } catch (error) {
    if (error instanceof RuleholdError) return describeError(error);
    throw error;
  }
}

const policy = (...lines) => ['version: 1', ...lines, ''].join('\n');
const control = (...lines) => policy('controls:', '  - id: a', ...lines.map((line) => `    ${line}`));
const THREE_TIERS = ['order:', '  - { tier: skill, locked: true }', '  - { tier: project }', '  - { tier: user }'];
const scenario = (first, winner) =>
  policy(
    ...THREE_TIERS,
    'scenarios:',
    '  - name: x',
    `    directives: [${first}, { from: user, says: b }]`,
    `    winner: ${winner}`,
  );
const aliasBomb = [
  'a0: &a0 [x, x, x]',
  ...[1, 2, 3, 4, 5, 6].map((n) => `a${n}: &a${n} [${`*a${n - 1}, `.repeat(9)}]`),
];

const BROKEN = {
  empty: '',
  'not a map': '- a\n',
  'no version': 'controls: []\n',
  'newer version': 'version: 2\nfuture: true\n',
  'version as text': 'version: "1"\n',
  'misspelt top key': policy('contols: []'),
  'misspelt inner key': control('deny:', '  comand: git push'),
  'misspelt key in a list of sources': policy(
    'order:',
    '  - tier: a',
    '    from:',
    '      - { source: memory, withn: 1h }',
  ),
  'comma in a flow map': policy('controls:', '  - { id: a, deny: { command: x }, message: Stop, and ask first }'),
  'missing id': policy('controls:', '  - deny: { command: x }'),
  'map for a list': policy('controls:', '  id: a'),
  'number for text': control('deny: { command: [x, 3] }'),
  'empty value': control('deny:', '  command:'),
  'empty list': control('deny: { write: [] }'),
  'misspelt value': control('deny: { command: x }', 'mode: dney'),
  'misspelt severity': policy('checks:', '  conflict: warn'),
  'bad duration': control('deny: { command: x }', 'owner: me', 'due: soon'),
  'due without owner': control('deny: { command: x }', 'due: 1h'),
  'no guard': control('message: x'),
  'two guards': control('deny: { command: x, write: y }'),
  'same id twice': policy('controls:', ...Array(2).fill('  - { id: a, deny: { command: x } }')),
  'bad regex': control('deny:', '  content:', "    regex: 'a('"),
  'runaway regex': control("deny: { content: { regex: '(\\w+\\s*)+$' } }"),
  'runaway glob': control('deny:', '  write:', '    - src/**', '    - "*a*a*a*a*a*b"'),
  'negated glob': control('deny: { write: "!src/**" }'),
  'unquoted glob': control('deny:', '  write: **/*.sql'),
  'unknown context': control('deny: { command: x }', 'in: [runer]'),
  'context without a sign': policy('contexts:', '  night: {}'),
  tab: policy('controls:', '\t- id: a'),
  fence: '```yaml\nversion: 1\n```\n',
  'no-break space': policy('tell:\u00A0order'),
  'repeated key': policy('controls: []', 'controls: []'),
  'open bracket': control('deny: { command: x'),
  'two documents': policy('---', 'version: 1'),
  'too large': policy('#'.repeat(300_000)),
  'deep brackets': policy(`controls: ${'['.repeat(100_000)}`),
  'deep lists': policy('controls:', '- '.repeat(100_000)),
  'alias bomb': policy(...aliasBomb),
  'alias of itself': policy('controls: &a [*a]'),
  'unknown tier': policy('order:', '  - { tier: projcet }'),
  'unknown source': policy('order:', '  - { tier: a, from: [skill, hook-mesage] }'),
  'same tier twice': policy(...THREE_TIERS, '  - { tier: user, from: a.md }'),
  'source in two tiers': policy('order:', '  - { tier: a, from: a.md }', '  - { tier: b, from: ./a.md }'),
  'two texts on a line': policy('order: [{ tier: a, text: One. }, { tier: b, text: Two. }]'),
  'exception for an unknown tier': policy(...THREE_TIERS, 'exceptions:', '  - { tier: usr, beats: project }'),
  'exception against a lock': policy(...THREE_TIERS, 'exceptions:', '  - { tier: user, beats: skill }'),
  'circular exceptions': policy(
    ...THREE_TIERS,
    'exceptions:',
    '  - { tier: user, beats: project }',
    '  - { tier: project, beats: user }',
  ),
  'scenario with an unknown tier': scenario('{ tier: skil, says: a }', 'user'),
  'scenario with an unknown winner': scenario('{ tier: skill, says: a }', 'project'),
  'scenario with two of a name': scenario('{ from: user, says: a }', 'user'),
};

test('each broken policy gets a line, a cause and a remedy', async () => {
  const errors = Object.entries(BROKEN).map(([name, text]) => `${name}\n  ${errorFor(text)}\n`);
  expect(errors.filter((error) => error.includes('It loads.'))).toEqual([]);
  await expect(errors.join('')).toMatchFileSnapshot('errors.snapshot.txt');
});

test.for([
  policy('controls:', 'order:'),
  policy('order:', '  - { tier: a, from: a.md, in: runner }', '  - { tier: b, from: a.md, in: pipeline }'),
  policy('order:', '  - { tier: a, from: "a.md#One" }', '  - { tier: b, from: a.md }'),
  policy('controls:', '  - &base { id: a, deny: { command: x } }', '  - { <<: *base, id: b }'),
])('loads the near miss %#', (text) => {
  expect(errorFor(text)).toBe('It loads.');
});

test('tells a regex that runs away from one that only looks like it', () => {
  const runaways = ['(a+)+', '(?:\\d*)*x', '((ab)+)+', '(x|y+){2,}'];
  const sound = ['(\\w+\\.)+com', '(a+)?', '[(a+)]+', '\\(a+\\)+', '(ab)+'];
  expect([...runaways, ...sound].filter(regexFault)).toEqual(runaways);
});

const ELEVEN = policy(...Object.values(PRESETS['eleven-tiers']({ mainFile: 'A.md' }).keys));

test('a damaged policy never ends in a stack trace', () => {
  const junk = fc.constantFrom('', '\n', ':', '[', '}', '*', '&a ', '"', '- ', '!', '\0', 'null', '? ', '__proto__: ');
  const damage = fc.tuple(fc.nat(ELEVEN.length), fc.nat(30), junk);
  fc.assert(
    fc.property(damage, ([at, length, text]) => {
      expect(errorFor(ELEVEN.slice(0, at) + text + ELEVEN.slice(at + length))).toMatch(
        /^It loads|^rulehold.yaml:\d+: /,
      );
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('the published JSON Schema is up to date, and agrees with the loader', async () => {
  const schema = policyJsonSchema();
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot('../../schema/rulehold.schema.json');
  const isValid = new Ajv({ strict: false }).compile(schema);
  expect([ELEVEN, BROKEN['misspelt inner key']].map((text) => isValid(parse(text)))).toEqual([true, false]);
});
