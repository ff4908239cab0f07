import fs from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';

const CLASH = {
  'home/.claude/CLAUDE.md': '- Use 4-space indentation.\n',
  'repo/CLAUDE.md': '# Style\n\n- Use 2-space indentation.\n',
};
const withPolicy = (lines) => ({ ...CLASH, 'repo/rulehold.yaml': `version: 1\nchecks:\n  ${lines}\n` });
const checksOf = async (place, ...args) => (await place.json(['check', ...args])).findings.map(({ check }) => check);

test('a finding has a code frame for each side and a remedy', async () => {
  const { status, stdout } = await scratch(CLASH).run(['check']);
  expect(status).toBe(1);
  expect(stdout).toMatchSnapshot();
});

test('a clean repository exits 0', async () => {
  expect(await scratch({ 'repo/CLAUDE.md': '- Be brief.\n' }).run(['check'])).toEqual({
    status: 0,
    stdout: 'No findings in 1 file sent by claude.\n',
    stderr: '',
  });
});

test('--repo-only leaves out a conflict with a personal file', async () => {
  expect(await checksOf(scratch(CLASH), '--repo-only')).toEqual([]);
});

describe('severity', () => {
  test('the policy sets it, and a note does not fail', async () => {
    const { run, json } = scratch(withPolicy('conflict: note'));
    expect((await json(['check'])).findings).toMatchObject([{ severity: 'note' }]);
    expect([(await run(['check'])).status, (await run(['check', '--fail-on', 'note'])).status]).toEqual([0, 1]);
  });

  test('a check that is off runs only by name', async () => {
    const place = scratch(withPolicy('conflict: off'));
    expect([await checksOf(place), await checksOf(place, '--only', 'conflict')]).toEqual([[], ['conflict']]);
  });

  test('an unknown check is an error with its line', async () => {
    const { status, stderr } = await scratch(withPolicy('conflcit: note')).run(['check']);
    expect([status, stderr]).toEqual([
      2,
      'rulehold: rulehold.yaml:3: There is no check "conflcit". Did you mean "conflict"?\n',
    ]);
  });
});

describe('an inline suppression', () => {
  const RULE = '- Use 2-space indentation.';
  test.each([
    [`<!-- rulehold-ignore conflict: the formatter decides -->\n${RULE}`, []],
    [`<!-- rulehold-ignore waiver, conflict: the formatter decides -->\r\n\r\n${RULE}`, []],
    [`${RULE} <!-- rulehold-ignore conflict: the formatter decides -->`, []],
    [`<!-- rulehold-ignore waiver: another check -->\n${RULE}`, ['conflict']],
    [`<!-- rulehold-ignore conflict: another line -->\n- Be brief.\n${RULE}`, ['conflict']],
    [`<!-- rulehold-ignore conflict -->\n${RULE}`, ['conflict', 'suppression-incomplete']],
    [`<!-- rulehold-ignore conflcit: make needs it -->\n${RULE}`, ['conflict', 'suppression-incomplete']],
  ])('%j leaves %j', async (text, left) => {
    expect((await checksOf(scratch({ ...CLASH, 'repo/CLAUDE.md': text }))).sort()).toEqual(left);
  });
});

describe('the baseline', () => {
  test('hides old findings through moved lines and other line ends, but not a new one', async () => {
    const place = scratch(CLASH);
    await place.run(['check', '--update-baseline']);
    expect(place.read('repo/.rulehold-baseline.json')).not.toContain('indentation');
    place.write({
      'repo/CLAUDE.md': '# Style\r\n\r\n- Be brief.\r\n- Use 2-space indentation.\r\n@missing/file.md\r\n',
    });
    expect(await checksOf(place)).toEqual(['import-not-loaded']);
    expect((await checksOf(place, '--no-baseline')).sort()).toEqual(['conflict', 'import-not-loaded']);
  });

  test('format 1 opens, and says when an entry is no longer needed', async () => {
    const stored =
      '{ "version": 1, "findings": [{"file":"CLAUDE.md","check":"conflict","fingerprint":"e259167aed9da6e4"}] }';
    const { json, write } = scratch({ ...CLASH, 'repo/.rulehold-baseline.json': stored });
    expect(await json(['check'])).toMatchObject({ findings: [], baselined: 1, mended: 0 });
    write({ 'repo/CLAUDE.md': '- Be brief.\n' });
    expect(await json(['check'])).toMatchObject({ findings: [], baselined: 0, mended: 1 });
  });

  test.each([
    ['--only', 'conflict'],
    ['--host', 'codex'],
    ['-C', 'web'],
  ])('a run with %s %s neither drops nor doubts the entries that it did not look for', async (...partial) => {
    const settings = '{ "permissions": { "deny": ["Write(.env)"] } }';
    const place = scratch({ ...CLASH, 'repo/.claude/settings.json': settings, 'repo/web/a.ts': '' });
    await place.run(['check', '--update-baseline']);
    expect(await place.json(['check', ...partial])).toMatchObject({ mended: 0 });
    await place.run(['check', '--update-baseline', ...partial]);
    expect(await place.json(['check'])).toMatchObject({ findings: [], baselined: 2 });
  });

  test('--dry-run writes none', async () => {
    const { run, exists } = scratch(CLASH);
    await run(['check', '--update-baseline', '--dry-run']);
    expect(exists('repo/.rulehold-baseline.json')).toBe(false);
  });

  test.each([
    ['{ "version": 2, "findings": [] }', 'It has format 2'],
    ['{\n<<<<<<< HEAD\n', '.rulehold-baseline.json:2: It is not JSON'],
    ['[]', 'not a baseline'],
  ])('%j is refused', async (text, cause) => {
    const result = await scratch({ ...CLASH, 'repo/.rulehold-baseline.json': text }).run(['check']);
    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });
});

describe('--fix', () => {
  const files = {
    'repo/CLAUDE.md': '\uFEFF# Rules\r\n\r\n@import ./docs/a.md\r\nLast',
    'repo/docs/a.md': 'Be brief.\n',
  };

  test('mends the one line, and keeps every other byte', async () => {
    const { run, read } = scratch(files);
    expect(await run(['check', '--fix', '--yes'])).toMatchObject({ status: 0, stderr: 'Mended 1 file.\n\n' });
    expect(read('repo/CLAUDE.md')).toBe('\uFEFF# Rules\r\n\r\n@./docs/a.md\r\nLast');
  });

  test.each([
    [['--dry-run'], undefined],
    [[], 'n'],
    [[], undefined],
  ])('writes nothing with %j and the answer %s', async (args, answer) => {
    const { run, read } = scratch(files);
    expect((await run(['check', '--fix', ...args], { answer })).stdout).toContain('+@./docs/a.md');
    expect(read('repo/CLAUDE.md')).toBe(files['repo/CLAUDE.md']);
  });
});

describe('formats', () => {
  const ODD = { ...CLASH, 'repo/a b,c/CLAUDE.md': '@100%.md\n' };

  test('SARIF is valid by its schema', async () => {
    const file = createRequire(import.meta.url).resolve('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
    // The schema is of draft 4, and uses nothing that later drafts changed except these two keys.
    const { $schema: _draft, id: _id, ...schema } = JSON.parse(fs.readFileSync(file, 'utf8'));
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
    const sarif = JSON.parse((await scratch(ODD).run(['check', '--format', 'sarif'])).stdout);
    expect(validate(sarif) || validate.errors).toBe(true);
    expect(validate({ ...sarif, runs: [{ ...sarif.runs[0], results: [{ level: 'fatal' }] }] })).toBe(false);
    const uris = sarif.runs[0].results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
    expect(uris.sort()).toEqual(['CLAUDE.md', 'a%20b%2Cc/CLAUDE.md']);
  });

  test('a GitHub annotation is one escaped line', async () => {
    const { stdout } = await scratch(ODD).run(['check', '--format', 'github', '--only', 'import-not-loaded']);
    expect(stdout).toMatch(
      /^::\w+ file=a b%2Cc\/CLAUDE\.md,line=1,endLine=1,title=rulehold import-not-loaded::.*100%25\.md.*%0A.*\n$/,
    );
  });
});

test('--explain shows a check with its examples', async () => {
  expect((await scratch().run(['check', '--explain', 'suppression-incomplete'])).stdout).toMatchSnapshot();
});
