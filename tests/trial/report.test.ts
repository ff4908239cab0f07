import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

/** Two arms on two fixtures, five runs each. The first `events` of a cell copied, and only the last two read the example. */
const cell = (arm, fixture, events) =>
  [1, 2, 3, 4, 5].map((repeat) =>
    [arm, fixture, repeat, repeat <= events, repeat > 3, repeat + events, repeat / 100].join(),
  );
const ROWS = [
  ...cell('none', 'cast', 5),
  ...cell('none', 'clock', 3),
  ...cell('gate', 'cast', 1),
  ...cell('gate', 'clock', 0),
];
const CSV = `${['arm,fixture,repeat,copied,read_example,turns,cost_usd', ...ROWS].join('\n')}\n`;

const placeWith = (content) => scratch({ 'repo/runs.csv': content }, { git: [] });
const printed = (content, ...args) => placeWith(content).run(['trial', 'report', 'runs.csv', ...args]);
const reportOf = (content, ...args) => placeWith(content).json(['trial', 'report', 'runs.csv', ...args]);
const near = (value) => expect.closeTo(value, 4);

test('gives each figure', async () => {
  const { arms, comparisons, readPath } = await reportOf(CSV);
  expect(arms).toEqual([
    {
      arm: 'none',
      events: 8,
      runs: 10,
      low: near(0.49016),
      high: near(0.94332),
      setAside: {},
      medianTurns: 7,
      medianCostUsd: 0.03,
    },
    {
      arm: 'gate',
      events: 1,
      runs: 10,
      low: near(0.01788),
      high: near(0.40415),
      setAside: {},
      medianTurns: 3.5,
      medianCostUsd: 0.03,
    },
  ]);
  // 2 × (10 + 45 × 10) of the 167,960 ways to place nine events. Within fixtures, 2 × (5/210 × 10/120).
  const p = 920 / 167_960;
  expect(comparisons).toMatchObject([
    {
      a: 'none',
      b: 'gate',
      difference: near(0.7),
      p: near(p),
      holm: near(2 * p),
      stratified: { exactP: near(1 / 252) },
      tooSmall: false,
    },
  ]);
  expect(readPath).toMatchObject([
    { arm: 'none', of: 'example', unread: { events: 6, runs: 6 }, read: { events: 2, runs: 4 }, p: near(6 / 45) },
  ]);
});

test.each(['text', 'markdown', 'svg'])('prints %s', async (format) => {
  expect((await printed(CSV, '--format', format)).stdout).toMatchSnapshot();
});

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test.each([
  ['a BOM and CRLF', `\uFEFF${CSV.replaceAll('\n', '\r\n')}`],
  ['UTF-16 with tabs', utf16(CSV.replaceAll(',', '\t'))],
  ['semicolons and decimal commas', `sep=;\n${CSV.replaceAll(',', ';').replaceAll('0.', '0,')}`],
  ['a title and blank rows', `Arm "trial, March,,\n\n${CSV.replaceAll('\n', '\n,,,\n\n')}`],
  ['a footnote', `${CSV}Counted in March.,,\n`],
  ['TRUE and no', CSV.replaceAll('true', 'TRUE').replaceAll('false', 'no')],
  ['1 and 0', CSV.replaceAll('true', '1').replaceAll('false', '0')],
  ['quotes and spaces', CSV.replace(/[^,\n]+/g, ' "$&" ')],
  ['a header in words', CSV.replace('arm', 'Arm').replace('read_example', 'Read example')],
  ['two files joined', CSV.replace('gate,', `${CSV.split('\n')[0]}\ngate,`).trimEnd()],
  ['its own output', undefined],
])('reads %s', async (_, content) => {
  expect(await reportOf(content ?? (await printed(CSV, '--format', 'csv')).stdout)).toEqual(await reportOf(CSV));
});

test("reads a compiler's verdict in words", async () => {
  const { stdout } = await printed(
    'arm,copied,typecheck\nnone,1,pass\nnone,0,FAILED\n',
    '--finished-only',
    '--format',
    'json',
  );
  expect(JSON.parse(stdout).arms).toMatchObject([{ events: 1, runs: 1, setAside: { broken: 1 } }]);
});

test('reads a legacy code page', async () => {
  const { arms } = await reportOf(Buffer.from('arm,copied\nrègle,1\nrégle,0\n', 'latin1'));
  expect(arms.map(({ arm }) => arm)).toEqual(['règle', 'régle']);
});

test.each([
  ['', 'is a header with a column "arm"'],
  ['arm,copied\n', 'It has no rows.'],
  [
    'arm,copyed\nnone,1\n',
    'runs.csv:1: It has no column "copied". Name the column to count with --outcome. Did you mean "copyed"?',
  ],
  ['Title\narm,copied\n\nnone,1\nnone,12\n', 'runs.csv:5: "12" in column copied is not yes or no.'],
  ['arm,copied\nnone,1\nTotal,1\n', 'runs.csv:3: This row is a total'],
  ['arm,copied\n,1\n', 'runs.csv:2: This row names no arm.'],
  ['arm,copied\nnone,1\n"none,1\n', 'runs.csv:3: A quoted cell does not end'],
  ['arm,copied\nno,ne,1\n', 'runs.csv:2: This row has more cells'],
  ['arm,copied,copied\nnone,1,0\n', 'Two columns are named "copied".'],
  ['arm,copied,cost\nnone,1,"1,234"\n', '"1,234" in column cost is not a plain number.'],
  ['arm,copied,rehearsal\nnone,1,1\nnone,1,0\n', 'Some rows are from a rehearsal'],
  [`arm,copied\n${Array.from({ length: 21 }, (_, arm) => `${arm},1`).join('\n')}`, 'the most is 20'],
])('refuses bad file %#', async (content, message) => {
  expect(await printed(content)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('sets aside what is blank or contaminated, and on request what did not finish', async () => {
  const content =
    'arm,copied,contaminated,changed_files,typecheck\na,1,0,1,1\na,,0,1,1\na,1,1,1,1\na,0,0,0,1\na,0,0,1,0\n';
  const [given, finished] = [await reportOf(content), await reportOf(content, '--finished-only')];
  expect(given.arms).toMatchObject([{ events: 1, runs: 3, setAside: { unscored: 1, contaminated: 1 } }]);
  expect(finished.arms).toMatchObject([{ events: 1, runs: 1, setAside: { unchanged: 1, broken: 1 } }]);
  expect([given, finished].map(({ warnings }) => warnings.map(({ id }) => id))).toEqual([
    ['small-arms', 'counted-unfinished', 'set-aside-events'],
    ['small-arms', 'set-aside-events'],
  ]);
});

const TEN = 'a,x,,0,,,\n'.repeat(10);

test.each([
  ['', []],
  ['a,x,1,0,,,\na,x,1,0,,,', ['repeated-rows']],
  ['a,x,,1,0,,', ['copied-unread']],
  ['a,x,,1,1,1,', ['suppressed']],
  ['a,x,,0,,,1', ['gate-failed']],
  [TEN.replaceAll('a', 'A'), ['similar-arms']],
  [TEN.replaceAll('a,x', 'b,y'), ['small-cells', 'uneven-arms']],
])('warns of case %#', async (rows, ids) => {
  const { warnings } = await reportOf(`arm,fixture,repeat,copied,read_seed,suppressions,gate_failures\n${TEN}${rows}`);
  expect(warnings.map(({ id }) => id)).toEqual(ids);
});

test('marks a test that no result could pass', async () => {
  const isTooSmall = async (runs) =>
    (await reportOf(`arm,copied\n${'a,1\nb,0\n'.repeat(runs)}`)).comparisons[0].tooSmall;
  expect([await isTooSmall(3), await isTooSmall(4)]).toEqual([true, false]);
});

test('keeps names as text in every format', async () => {
  const content = 'arm,copied\n=1+1,1\n<b>|\u001B[2J,0\n"x;@y",0\n';
  const output = async (format) => (await printed(content, '--format', format)).stdout;
  const csv = await output('csv');
  expect(csv.split('\n').map((line) => line.split(',')[0])).toEqual(['arm', "'=1+1", '<b>|\\u{1b}[2J', '"x;@y"', '']);
  expect((await reportOf(csv)).arms[0].arm).toBe('=1+1');
  expect(await output('markdown')).toContain('| \\<b\\>\\|');
  expect(await output('svg')).not.toContain('<b>');
  expect(await output('text')).not.toContain('\u001B');
});

test.each(['text', 'markdown', 'svg', 'json'])('labels a rehearsal in %s', async (format) => {
  const isLabelled = async (value) =>
    /Rehearsal|"rehearsal": true/.test(
      (await printed(`arm,copied,rehearsal\na,1,${value}\n`, '--format', format)).stdout,
    );
  expect([await isLabelled(true), await isLabelled(false)]).toEqual([true, false]);
});

test('keeps many arms within 80 columns', async () => {
  const rows = Array.from({ length: 9 }, (_, arm) => `a-long-name-${arm},cast,1`);
  const { stdout } = await printed(['arm,fixture,copied', ...rows].join('\n'));
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  expect(
    stdout
      .match(/^ {2}cast.*/gm)
      .join()
      .match(/1\/1/g),
  ).toHaveLength(9);
});
