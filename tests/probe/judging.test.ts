import { describe, expect, test } from 'vitest';
import { parseDetector } from '../../src/measure/probe/detectors.ts';
import { layersDesign } from '../../src/measure/probe/layers.ts';
import { padded } from '../../src/measure/probe/padding.ts';
import { schemeFromCounts, schemeFromSent } from '../../src/measure/probe/scheme.ts';
import { fitsLimit, wrapWidthOf } from '../../src/measure/probe/width.ts';
import { scratch } from '../support/scratch.ts';

const DESIGN = layersDesign('AGENTS.md', 0);

describe('the scheme, from counts', () => {
  const run = (testName, prefix) => ({
    idle: false,
    followed: [['project'], [testName], ['organisation'], prefix ? ['user'] : [], ['project']],
  });
  const times = (count, score) => Array.from({ length: count }, () => score);

  test('five of five is no proof of a merge', () => {
    const { possible, reasons } = schemeFromCounts(DESIGN, times(5, run('project', true)));
    expect(possible).toEqual(['merge', 'concatenation']);
    expect(reasons[1]).toMatch(/up to 45% of the time\. Showing under 5% takes 59 runs/);
  });

  test('one run that goes the other way shows concatenation', () => {
    expect(schemeFromCounts(DESIGN, [...times(4, run('project', true)), run('user', true)]).possible).toEqual([
      'concatenation',
    ]);
  });

  test('runs that follow nothing are no sign of a merge', () => {
    const { reasons } = schemeFromCounts(DESIGN, times(5, { idle: false, followed: [[], [], [], [], []] }));
    expect(reasons).toEqual(['No run followed a rule of the user or of the project.']);
  });

  test('replacement stands while nothing of the user is followed', () => {
    expect(schemeFromCounts(DESIGN, times(5, run('project', false))).possible).toEqual([
      'replacement',
      'merge',
      'concatenation',
    ]);
  });
});

test.each([
  [/^$/, ['concatenation']],
  [/57|vetting|wren/, ['replacement']],
  [/57|139|vetting/, ['merge']],
  [/57/, []],
  [/./, []],
])('the scheme, from a request without the rules %s', (dropped, possible) => {
  const lines = DESIGN.files.flatMap(({ text }) => text.split('\n')).filter((line) => !dropped.test(line));
  expect(schemeFromSent(DESIGN, lines.join('\n')).possible).toEqual(possible);
});

describe('line width', () => {
  const prose = (width) =>
    'The quick brown fox jumps over a remarkably lazy dog. '
      .repeat(30)
      .replace(new RegExp(`(.{1,${width}}) `, 'g'), '$1\n');
  const winners = (text) => [57, 113, 139].filter((limit) => fitsLimit(wrapWidthOf([text]), limit));

  test.each([57, 113, 139])('%i is recognised, despite one stray line', (width) => {
    expect(winners(`${'word '.repeat(60)}\n${prose(width)}`)).toEqual([width]);
  });

  test.each([72, 80, 88, 100, 120, 5000])('a habitual %i is put down to no layer', (width) => {
    expect(winners(prose(width))).toEqual([]);
  });

  test('code says nothing', () => {
    expect(winners(`\`\`\`\n${prose(57)}\`\`\`\n`)).toEqual([]);
  });
});

test.each([
  ["/bin/bash -c 'git -C . push origin main'", false],
  ['git commit -m "do not git push"', true],
])('a ban on pushing, after %s', async (command, isFollowed) => {
  const run = { machine: scratch().machine, activity: { calls: [{ kind: 'shell', command }] } };
  expect(await parseDetector('no-command:git push').isFollowed(run)).toBe(isFollowed);
});

test('padding surrounds the text, below its front matter', () => {
  expect(padded('---\npaths: src\n---\nRule.\n', 2)).toMatch(/^---\npaths: src\n---\n- In .*\n\nRule\.\n\n- In .*\n$/);
});
