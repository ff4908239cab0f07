import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as library from '../../src/index.ts';
import { RUN_TIME_SOURCES } from '../../src/model/order.ts';
import { textOf } from '../../src/model/source.ts';
import { resolveDirectives } from '../../src/policy/order/resolve.ts';
import { withoutLosers } from '../../src/policy/order/resolved.ts';
import { parsePolicy } from '../../src/policy/parse.ts';
import { openProject } from '../../src/stack/project.ts';
import { sentBy } from '../../src/stack/resolve.ts';
import { scratch } from '../support/scratch.ts';

const order = (...tiers) => ['version: 1', 'order:', ...tiers.map((tier) => `  - { tier: ${tier} }`), ''].join('\n');

async function winnerOf(files, sources, ...args) {
  const { rulings } = await scratch(files).json(['order', 'resolve', ...sources.map((from) => `${from}=x`), ...args]);
  return rulings[0].winner?.from ?? `undecided: ${rulings[0].why}`;
}

describe('one order', () => {
  const policy = order(
    'hard, from: "A.md#Hard rules", locked: true',
    'runner, from: run.md, in: runner',
    'pinned, from: docs/pinned.md',
    'task, from: [skill, dispatch-prompt]',
    'history, descriptive: true',
    'project',
    'docs, from: "docs/**"',
  );
  const files = {
    'repo/rulehold.yaml': `${policy}exceptions: [{ tier: docs, beats: task, against: dispatch-prompt }]\n`,
  };

  test.for([
    [['skill', 'A.md#2. **Hard Rules** (always)'], 'A.md#2. **Hard Rules** (always)'],
    [['skill', 'A.md#Hard rules for tests'], 'skill'],
    [['docs/a.md', 'A.md'], 'A.md'],
    [['docs/pinned.md', 'A.md'], 'docs/pinned.md'],
    [['nested', 'docs/a.md'], 'nested'],
    [['run.md', 'skill'], 'skill'],
    [['history', 'project'], 'project'],
    [['history'], 'undecided: descriptive text never wins'],
    [['skill', 'dispatch-prompt', 'project'], 'undecided: both are in the tier task'],
    [['project', 'user'], 'undecided: one is in no tier'],
    [['hard', 'user'], 'hard'],
    [['docs/a.md', 'dispatch-prompt'], 'docs/a.md'],
    [['docs/a.md', 'skill'], 'skill'],
    [['docs/a.md', 'dispatch-prompt', 'project'], 'undecided: an exception makes them beat each other in a circle'],
  ])('%j gives %s', async ([sources, expected]) => {
    expect(await winnerOf(files, sources)).toBe(expected);
  });

  test('a tier counts in its own context', async () => {
    expect(await winnerOf(files, ['run.md', 'skill'], '--context', 'runner')).toBe('run.md');
  });
});

describe('several levels', () => {
  const files = {
    'etc/rulehold/rulehold.yaml': order('security, from: "SECURITY.md"', 'project'),
    'repo/rulehold.yaml': order(
      'mine, from: "SECURITY.md#Keys", descriptive: true',
      'skill, locked: true',
      'a, from: a.md',
      'b, from: b.md',
      'managed',
    ),
  };

  test.for([
    [['a.md', 'SECURITY.md#Keys'], 'SECURITY.md#Keys'],
    [['skill', 'SECURITY.md'], 'SECURITY.md'],
    [['b.md', 'a.md'], 'a.md'],
    [['skill', 'managed'], 'undecided: only a managed order can rank anything above managed text'],
  ])('%j gives %s', async ([sources, expected]) => {
    expect(await winnerOf(files, sources)).toBe(expected);
  });
});

describe("a personal order and a project's lock", () => {
  const PERSONAL = 'home/.config/rulehold/rulehold.yaml';
  const team = order('hard, from: "A.md#Hard rules", locked: true', 'project', 'user-message');
  const HARD = 'A.md#Hard rules';

  test.for([
    [['user-message', 'project'], [HARD, 'user-message'], HARD],
    [['user-message'], [HARD, 'user-message'], HARD],
    [['user-message'], ['hard', 'user-message'], 'hard'],
    [['project, descriptive: true'], [HARD, 'user-message'], HARD],
    [['project, locked: true'], [HARD, 'A.md'], HARD],
    [['user-message', 'project'], ['A.md', 'user-message'], 'user-message'],
    [
      ['user, locked: true'],
      [HARD, 'user'],
      "undecided: the personal order and the project's each lock a different winner",
    ],
  ])('under %j, %j gives %s', async ([personal, sources, expected]) => {
    expect(await winnerOf({ [PERSONAL]: order(...[personal].flat()), 'repo/rulehold.yaml': team }, sources)).toBe(
      expected,
    );
  });

  test('the printed chain says that the lock holds', async () => {
    const { run } = scratch({ [PERSONAL]: order('user-message'), 'repo/rulehold.yaml': team });
    expect((await run(['order'])).stdout).toContain("The repository's locked tiers hold even where");
  });

  test("a project's scenario gives the same result for everyone", async () => {
    const directives = '[{ from: project, says: a }, { from: user-message, says: b }]';
    const { json } = scratch({
      [PERSONAL]: order('user-message', 'project'),
      'repo/rulehold.yaml': `${team}scenarios: [{ name: n, directives: ${directives}, winner: project }]\n`,
    });
    expect((await json(['order', 'test'])).scenarios).toMatchObject([{ passed: true }]);
  });
});

test('the library and the command agree on the layer of a file', async () => {
  const files = { 'repo/rulehold.yaml': order('nested', 'project'), 'repo/CLAUDE.md': 'a', 'repo/api/CLAUDE.md': 'b' };
  const sources = ['CLAUDE.md', 'api/CLAUDE.md'];
  const { cwd, env } = scratch({ ...files, 'repo/api/a.ts': '' }).machine;
  const directives = sources.map((from) => ({ from, text: 'x' }));
  expect(library.resolveDirectives(directives, { cwd, env })[0].winner.directive.from).toBe('api/CLAUDE.md');
  expect(await winnerOf(files, sources)).toBe('api/CLAUDE.md');
});

describe('order resolve', () => {
  const files = {
    'repo/rulehold.yaml': order('user-message, newestWins: true', 'skill', 'project'),
    'repo/A.md': '# Hard rules\n',
  };

  test('rules on each subject, by date where a tier says so, and without pasted text', async () => {
    const input = JSON.stringify([
      { subject: 'indent', from: 'user-message', text: 'Use tabs.', date: '2026-01-02T10:00Z' },
      { subject: 'indent', from: 'user-message', text: 'Use spaces.\n> Use tabs.', date: '2026-01-02T11:00Z' },
      { subject: 'push', from: 'user-message', text: '"""Push it."""' },
      { subject: 'push', tier: 'skill', text: 'Never push.' },
    ]);
    const { rulings } = await scratch(files).json(['order', 'resolve'], { input });
    const tier = { from: 'user-message', tier: 'user-message', rank: 1 };
    const why = 'the newer first in tier 1';
    expect(rulings).toEqual([
      {
        subject: 'indent',
        winner: { ...tier, text: 'Use spaces.' },
        why,
        losers: [{ ...tier, text: 'Use tabs.', why, decidedAt: { file: 'rulehold.yaml', line: 3 } }],
        undecided: [],
        ignored: [],
      },
      {
        subject: 'push',
        winner: { text: 'Never push.', tier: 'skill', rank: 2 },
        why: 'nothing competes with it',
        losers: [],
        undecided: [],
        ignored: [{ from: 'user-message', text: '"""Push it."""' }],
      },
    ]);
  });

  test.for([
    [['skill=a', 'skill=b'], '', 1, ''],
    [['skil=a'], '', 2, 'Did you mean "skill"?'],
    [['Use tabs'], '', 2, 'does not say where it comes from'],
    [['A.md:9'], '', 2, 'A.md:9: There is no rule here.'],
    [['A.md#Hard rulse=a'], '', 2, 'It has no section "Hard rulse". Did you mean "Hard rules"?'],
    [[], '', 2, 'There are no directives to rule on.'],
    [[], '[', 2, 'The input is not JSON'],
    [[], '[{"text":"a"}]', 2, 'Directive 1 needs one origin.'],
    [[], '[{"text":"a","tier":"x"}]', 2, 'There is no tier "x".'],
    [[], '[{"text":"a","from":"skill","date":"May"}]', 2, '"May" is not a date.'],
  ])('%j %s exits %i', async ([args, input, status, message]) => {
    const result = await scratch(files).run(['order', 'resolve'].concat(args), { input });
    expect(result).toMatchObject({ status, stderr: expect.stringContaining(message) });
  });
});

describe('the stack without its losers', () => {
  const resolved = (files, context) => {
    const project = openProject(scratch(files).machine, { host: 'claude', context });
    const { sources, leftOut, undecided } = withoutLosers(sentBy(project, project.hosts[0]), project);
    return { texts: sources.map(textOf), leftOut: leftOut.map(({ text }) => text), undecided: undecided.length };
  };
  const files = {
    'home/.claude/CLAUDE.md': '- Push your work. Keep replies short.\n- Ask when unsure.',
    'repo/CLAUDE.md': 'Never push.',
  };

  test('loses one sentence and keeps the rest', () => {
    expect(resolved({ ...files, 'repo/rulehold.yaml': order('project', 'user') })).toEqual({
      texts: ['- Keep replies short.\n- Ask when unsure.', 'Never push.'],
      leftOut: ['Push your work.'],
      undecided: 0,
    });
  });

  test('keeps both sides without an order', () => {
    expect(resolved(files)).toEqual({ texts: Object.values(files), leftOut: [], undecided: 1 });
  });

  test('keeps an instruction whose only opponent has lost to injected text', () => {
    const policy = order('brief, text: Push your work., in: runner', 'project', 'user');
    expect(resolved({ ...files, 'repo/rulehold.yaml': policy }, 'runner')).toEqual({
      texts: [files['home/.claude/CLAUDE.md'], '', 'Push your work.'],
      leftOut: ['Never push.'],
      undecided: 0,
    });
  });
});

describe('for any order', () => {
  const SOURCES = RUN_TIME_SOURCES.slice(0, 6);
  const source = fc.constantFrom(...SOURCES);
  const trait = fc.constantFrom({}, {}, { locked: true }, { descriptive: true }, { newestWins: true });
  const chain = fc
    .tuple(
      fc.uniqueArray(fc.tuple(source, trait), { minLength: 2, selector: ([name]) => name }),
      fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { maxLength: 4 }),
    )
    .map(([named, pairs]) => {
      const tiers = named.map(([tier, traits]) => ({ tier, ...traits }));
      const exceptions = pairs
        .filter(([low, high]) => low > high && tiers[low] && !tiers[low].descriptive && !tiers[high].locked)
        .map(([low, high]) => ({ tier: tiers[low].tier, beats: tiers[high].tier }));
      return JSON.stringify({ version: 1, order: tiers, exceptions });
    });
  const directives = fc
    .array(fc.record({ from: source, time: fc.nat(2) }), { minLength: 2, maxLength: 6 })
    .map((list) => list.map((directive, index) => ({ ...directive, text: `Do ${index}.` })));
  const settingFor = (machine, texts, levels = []) => ({
    machine,
    contexts: [],
    policy: parsePolicy(
      texts.map((text, at) => ({ file: `${at}.yaml`, level: levels[at] ?? 'project', base: '/', text })),
    ),
  });
  const RUNS = { seed: 5, numRuns: 200 };

  test('a ruling does not depend on the order of the input', () => {
    const { machine } = scratch();
    const shuffled = directives.chain((list) =>
      fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length })),
    );
    const property = fc.property(fc.array(chain, { minLength: 1, maxLength: 2 }), shuffled, (texts, [one, other]) => {
      const setting = settingFor(machine, texts);
      expect(resolveDirectives(other, setting)).toEqual(resolveDirectives(one, setting));
    });
    fc.assert(property, RUNS);
  });

  test.for([
    ['a lower level', ['managed', 'project'], 0],
    ['a personal order', ['user', 'project'], 1],
  ])('nothing below a locked tier wins, whatever %s says', ([, levels, locking]) => {
    const { machine } = scratch();
    const property = fc.property(chain, chain, directives, (higher, lower, list) => {
      const setting = settingFor(machine, [higher, lower], levels);
      const tierOf = ({ from }) => setting.policy.orders[locking].tiers.find(({ name }) => name === from);
      const locks = list.map(tierOf).filter((tier) => tier?.locked);
      const [{ winner }] = resolveDirectives(list, setting);
      fc.pre(locks.length > 0 && winner !== undefined);
      expect(tierOf(winner.directive)?.rank).toBeLessThanOrEqual(Math.min(...locks.map(({ rank }) => rank)));
    });
    fc.assert(property, { ...RUNS, numRuns: 100 });
  });
});
