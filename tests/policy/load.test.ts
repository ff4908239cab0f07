import { describe, expect, test } from 'vitest';
import { activeContexts, markerFiles } from '../../src/policy/contexts.ts';
import { managedPolicyPath, userPolicyPath } from '../../src/policy/files.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { encodeText } from '../../src/system/text.ts';
import { scratch } from '../support/scratch.ts';

const MANAGED = 'etc/rulehold/rulehold.yaml';
const USER = 'home/.config/rulehold/rulehold.yaml';
const PROJECT = 'repo/rulehold.yaml';

const policy = (...lines) => ['version: 1', ...lines, ''].join('\n');
const denying = (id, more = '') => policy('controls:', `  - { id: ${id}, deny: { command: git push }${more} }`);

describe('finding the files', () => {
  test('no file is an empty policy', () => {
    expect(loadPolicy(scratch().machine)).toMatchObject({ files: [], controls: [], severities: {} });
  });

  test('takes every level, highest first, from inside a nested repository', () => {
    const files = {
      [MANAGED]: denying('a'),
      [USER]: denying('b'),
      [PROJECT]: denying('c'),
      'repo/lib/rulehold.yaml': denying('d'),
      'repo/other/rulehold.yaml': denying('not-above'),
    };
    const { machine, at } = scratch(files, { cwd: 'repo/lib/src', git: ['repo', 'repo/lib'] });
    expect(loadPolicy(machine).controls.map(({ id, level, base }) => [id, level, base])).toEqual([
      ['a', 'managed', at('repo/lib')],
      ['b', 'user', at('repo/lib')],
      ['c', 'project', at('repo')],
      ['d', 'project', at('repo/lib')],
    ]);
  });

  test('knows the places of each system', () => {
    const { machine, at } = scratch();
    const on = (platform, env = {}) => ({ ...machine, platform, env: { ...machine.env, ...env } });
    expect(managedPolicyPath(on('darwin'))).toBe(at('Library/Application Support/rulehold/rulehold.yaml'));
    expect(userPolicyPath(on('win32', { APPDATA: at('data') }))).toBe(at('data/rulehold/rulehold.yaml'));
    expect(userPolicyPath(on('linux', { XDG_CONFIG_HOME: at('xdg') }))).toBe(at('xdg/rulehold/rulehold.yaml'));
    expect(userPolicyPath(on('linux', { XDG_CONFIG_HOME: 'relative' }))).toBe(at(USER));
  });

  test('no variable hides a pinned policy, and it must exist', () => {
    const { machine, at } = scratch({ [MANAGED]: denying('a') });
    const diverted = { ...machine, env: { RULEHOLD_SYSTEM_ROOT: at('nowhere') } };
    expect(loadPolicy(diverted).controls).toEqual([]);
    expect(loadPolicy(diverted, { pinned: at(MANAGED) }).controls).toHaveLength(1);
    expect(loadPolicy(machine, { pinned: at(MANAGED) }).controls).toHaveLength(1);
    expect(() => loadPolicy(machine, { pinned: at('gone.yaml') })).toThrow('The managed policy is missing.');
  });

  test('a link to nothing is an error, not an absent policy', () => {
    const { machine } = scratch({}, { links: { [PROJECT]: 'gone.yaml' } });
    expect(() => loadPolicy(machine)).toThrow('It is a link to nothing.');
  });

  test('takes texts from elsewhere', () => {
    const { machine, at } = scratch({ [PROJECT]: denying('now') });
    const read = ({ file }) => (file === at(PROJECT) ? denying('before') : undefined);
    expect(loadPolicy(machine, { read }).controls.map(({ id }) => id)).toEqual(['before']);
  });

  test.for(['utf8-bom', 'utf16le', 'utf16be'])('reads %s with CRLF', (encoding) => {
    const { machine } = scratch({ [PROJECT]: encodeText(denying('a').replaceAll('\n', '\r\n'), encoding) });
    expect(loadPolicy(machine).controls).toMatchObject([{ id: 'a', line: 3 }]);
  });
});

test('reads each form of control into data that survives JSON', () => {
  const { machine } = scratch({
    [PROJECT]: policy(
      'offSwitches: SKIP_HOOKS',
      'controls:',
      '  - { id: a, deny: { command: git push }, owner: the runner, due: 30m, in: runner, mode: ask }',
      '  - { id: b, deny: { write: [db/**, .env] }, examples: { refuse: db/x } }',
      '  - { id: c, deny: { content: { regex: TODO } } }',
      '  - { id: d, deny: { tool: "mcp__*", arguments: { sql: DROP } } }',
      '  - { id: e, lint: { files: "*.py", command: ruff check, when: after, suppressions: noqa } }',
      '  - { id: f, stop: { require: committed } }',
    ),
  });
  const loaded = loadPolicy(machine);
  expect(loaded.controls.map(({ guard }) => guard)).toEqual([
    { kind: 'command', commands: ['git push'] },
    { kind: 'write', paths: ['db/**', '.env'] },
    { kind: 'content', files: ['**'], regex: 'TODO' },
    { kind: 'tool', name: 'mcp__*', arguments: { sql: 'DROP' } },
    { kind: 'lint', files: ['*.py'], when: 'after', command: 'ruff check', suppressions: ['noqa'] },
    { kind: 'stop', require: ['committed'] },
  ]);
  expect(loaded.controls[0]).toMatchObject({
    owner: 'the runner',
    dueMs: 1_800_000,
    contexts: ['runner'],
    mode: 'ask',
  });
  expect(loaded.controls[1].examples).toEqual({ refuse: ['db/x'], pass: [] });
  expect(loaded.offSwitches).toEqual(['SKIP_HOOKS']);
  expect(JSON.parse(JSON.stringify(loaded))).toEqual(loaded);
});

describe('a lower level', () => {
  test('cannot replace a control by using its id', () => {
    const { machine } = scratch({ [MANAGED]: denying('a'), [PROJECT]: denying('a', ', mode: log') });
    expect(loadPolicy(machine).controls.map(({ mode }) => mode)).toEqual(['deny', 'log']);
  });

  test('can raise a severity, and cannot lower one', () => {
    const { machine } = scratch({
      [USER]: policy('checks: { conflict: error, waiver: note }'),
      [PROJECT]: policy('checks: { conflict: off, waiver: error, other: off }'),
    });
    const { severities, overruled } = loadPolicy(machine);
    expect(severities).toEqual({ conflict: 'error', waiver: 'error', other: 'off' });
    expect(overruled.map(({ what }) => what)).toEqual(['the severity of "conflict"']);
  });

  test('cannot redefine a context', () => {
    const files = {
      [MANAGED]: policy('contexts: { night: { env: { NIGHT: 1 } } }'),
      [PROJECT]: policy('contexts: { night: { env: { DAY: 1 } } }'),
    };
    const contextsWith = (env) => {
      const { machine } = scratch(files, { env });
      return activeContexts(loadPolicy(machine), machine);
    };
    expect(contextsWith({ NIGHT: '1' })).toEqual(['night', 'interactive']);
    expect(contextsWith({ DAY: '1' })).toEqual(['interactive']);
  });

  test.for([
    ['interactive', ['runner', 'interactive']],
    ['pipeline', ['runner']],
  ])('cannot end a context that a higher control needs: in %s', ([context, expected]) => {
    const { machine } = scratch({
      [MANAGED]: denying('a', `, in: ${String(context)}`),
      [PROJECT]: policy('contexts: { runner: { env: { HOME: true } } }'),
    });
    expect(activeContexts(loadPolicy(machine), machine)).toEqual(expected);
  });
});

describe('contexts', () => {
  const declared = policy(
    'contexts:',
    '  runner: [{ env: { AGENT: "1", ROLE: worker } }, { marker: .busy }]',
    '  planning: { payload: { session.mode: plan } }',
  );

  test.for([
    [{}, ['interactive']],
    [{ env: { CI: 'true' } }, ['pipeline']],
    [{ env: { CI: 'false' } }, ['interactive']],
    [{ env: { AGENT: '1', ROLE: 'worker' } }, ['runner']],
    [{ env: { AGENT: '1' } }, ['interactive']],
    [{ env: { RULEHOLD_CONTEXT: 'runner' } }, ['runner']],
    [{ files: { 'repo/.busy': '' }, env: { CI: '1' } }, ['pipeline', 'runner']],
    [{ files: { 'repo/.rulehold/runner': '' } }, ['runner']],
    [{ clues: { payload: { session: { mode: 'plan' } } } }, ['planning', 'interactive']],
    [{ clues: { payload: { session: { mode: 'edit' } } } }, ['interactive']],
    [{ clues: { chosen: 'runner' }, env: { CI: '1' } }, ['runner']],
  ])('%j gives %j', ([{ files, env, clues }, expected]) => {
    const { machine } = scratch({ [PROJECT]: declared, ...files }, { env, cwd: 'repo/src' });
    expect(activeContexts(loadPolicy(machine), machine, clues)).toEqual(expected);
  });

  test('refuses to preview an unknown one, and lists the marker files', () => {
    const { machine, at } = scratch({ [PROJECT]: declared });
    const loaded = loadPolicy(machine);
    expect(() => activeContexts(loaded, machine, { chosen: 'runer' })).toThrow('There is no context "runer".');
    expect(markerFiles(loaded, machine)).toEqual(
      ['repo/.rulehold/runner', 'repo/.rulehold/pipeline', 'repo/.busy'].map(at),
    );
  });
});
