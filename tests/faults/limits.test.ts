// Each input runs in a process with capped memory and processor time. The caps catch hangs, and measure no speed.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { BIN, scratch } from '../support/scratch.ts';

const CAPPED = 'ulimit -c 0; ulimit -t 30; exec "$@"';

function runCapped(files, command, input = '') {
  const { cwd, env } = scratch(files);
  const args = ['-c', CAPPED, 'sh', process.execPath, '--max-old-space-size=384', BIN, ...command.split(' ')];
  const { status, signal, stdout, stderr } = spawnSync('sh', args, { cwd, env, input, maxBuffer: 2 ** 26 });
  return { ending: signal ?? status, said: `${stdout.toString()} ${stderr.toString()}`.replace(/\s+/g, ' ') };
}

const times = (count, lineOf) => Array.from({ length: count }, (_, index) => lineOf(index)).join('');
const ALIAS_BOMB = `a0: &a0 [x, x]\n${times(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`)}`;
const STARS = `${'*a'.repeat(14)}*b`;
const LONG_NAME = { [`repo/src/${'a'.repeat(60)}.ts`]: '' };

const prose = (text) => ({ 'repo/CLAUDE.md': text, 'repo/AGENTS.md': text, 'repo/GEMINI.md': text });
const policy = (text) => ({ 'repo/rulehold.yaml': `version: 1\n${text}\n` });
const denying = (deny) => policy(`controls: [{ id: a, deny: ${JSON.stringify(deny)} }]`);
const scoped = (yaml) => ({ 'repo/.cursor/rules/a.mdc': `---\n${yaml}\n---\nUse tabs.\n`, ...LONG_NAME });
const settings = (text) => ({
  'repo/.claude/settings.json': text,
  'repo/.gemini/settings.json': text,
  'repo/.github/hooks/a.json': text,
  'repo/opencode.json': text,
});
const toml = (text) => ({ 'home/.codex/config.toml': text });

describe.skipIf(process.platform === 'win32')('under a cap on memory and time', () => {
  test.for([
    ['a huge file', () => ({ 'repo/AGENTS.md': Buffer.alloc(33 * 2 ** 20, 'a') }), 'over 32 MiB'],
    ['millions of lines', () => ({ 'repo/GEMINI.md': '\n'.repeat(3e6) }), 'over 250,000 lines'],
    ['millions of lines for Claude Code', () => ({ 'repo/CLAUDE.md': 'a\n'.repeat(2e6) }), 'over 250,000 lines'],
    ['deep front matter', () => scoped(`globs: ${'['.repeat(1e5)}`), 'a.mdc:2: Its front matter is nested over 32'],
    ['a deep list in front matter', () => scoped(`a:\n${'- '.repeat(5e4)}a`), 'nested over 32'],
    ['long front matter', () => scoped(times(5e4, (n) => `k${n}: v\n`)), 'over 2,000 lines'],
    ['a scope of many stars', () => scoped(`globs: src/${STARS}`), 'scope-matches-nothing'],
    ['a scope of many braces', () => scoped(`globs: src/${'{a,a}'.repeat(60)}b`), 'scope-matches-nothing'],
    ['unclosed JSON', () => settings('['.repeat(1e5)), 'nesting too deep'],
    ['deep TOML', () => toml(`a = ${'['.repeat(1e5)}${']'.repeat(1e5)}`), 'not valid TOML'],
    ['huge TOML', () => toml(`a = [${'{},'.repeat(1e7)}]`), 'over 4 MiB'],
    ['a huge policy', () => policy('# a\n'.repeat(1e5)), 'over 256 KiB'],
    ['a deep policy', () => policy(`controls: ${'['.repeat(1e5)}`), 'nested over 32'],
    ['an alias bomb in a policy', () => policy(ALIAS_BOMB), 'aliases expand too far'],
    ['too many tiers', () => policy(`order:\n${times(101, (n) => `- { tier: t${n} }\n`)}`), 'longer than 100'],
    ['a runaway glob', () => denying({ write: STARS }), 'could take very long'],
    ['a runaway regex', () => denying({ content: { files: '**', regex: '(a+)+b' } }), 'can take for ever'],
  ])('check names the cause for %s', ([, files, cause]) => {
    const { ending, said } = runCapped(files(), 'check');
    expect(said).toContain(cause);
    expect([1, 2]).toContain(ending);
  });

  test.for([
    ['a line of 3 MB', () => prose('word '.repeat(6e5))],
    ['deep lists and quotes', () => prose(`${'- '.repeat(1e5)}a\n\n${'>'.repeat(1e5)} b\n`)],
    ['unclosed brackets and comments', () => prose(`${'['.repeat(1e5)}\n\n${'<!-- '.repeat(5e4)}`)],
    ['an alias bomb in front matter', () => scoped(`${ALIAS_BOMB}globs: *a30`)],
    [
      'deep front matter for Claude Code',
      () => ({ 'repo/.claude/rules/a.md': `---\npaths: ${'['.repeat(1e5)}\n---\nUse tabs.\n` }),
    ],
    ['deep JSON', () => settings(`${'{"a":'.repeat(1e5)}1${'}'.repeat(1e5)}`)],
    ['a long TOML key', () => toml(`[${'a.'.repeat(1e5)}a]\nb = 1\n`)],
  ])('check gets through %s', ([, files]) => {
    expect([0, 1]).toContain(runCapped(files(), 'check').ending);
  });

  const file = (name, text) => ({ files: { [name]: text } });
  test.for([
    [
      'show --host claude',
      'over 2,000,000 values',
      () => file('repo/.claude/settings.json', `[${'{},'.repeat(1e7)}1]`),
    ],
    ['check', 'It is not JSON', () => file('repo/.rulehold-baseline.json', 'x\n'.repeat(1e7))],
    ['audit', 'over 250,000 lines', () => file('home/.local/state/rulehold/ledger.jsonl', 'x\n'.repeat(1e7))],
    ['trial report a.csv', 'over 100,000 rows', () => file('repo/a.csv', `arm,copied\n${'a,1\n'.repeat(2e5)}`)],
    ['trial report a.csv', 'over 5,000,000 cells', () => file('repo/a.csv', `arm,copied\na${','.repeat(3e7)}`)],
    ['order pasted', 'over 250,000 lines', () => ({ input: 'a\n'.repeat(15e6) })],
    ['order resolve', 'over 32 MiB', () => ({ input: Buffer.alloc(33 * 2 ** 20, ' ') })],
  ])('%s says: %s', ([command, cause, make]) => {
    const { files, input } = make();
    const { ending, said } = runCapped(files, command, input);
    expect(said).toContain(cause);
    expect([0, 2]).toContain(ending);
  });

  const slowText = { file_path: 'a.txt', content: 'a'.repeat(60) };
  test.for([
    ['a slow regex', { content: { files: '**', regex: '(a|a)*b' } }, 'Write', slowText, 'took over 2 s'],
    [
      'a slow regex for a tool',
      { tool: 'db', arguments: { sql: '(a|a)*b' } },
      'db',
      { sql: 'a'.repeat(60) },
      'took over',
    ],
    ['a deep command', { command: 'git push' }, 'Bash', { command: '$('.repeat(5e5) }, 'Refused'],
  ])('the gate refuses %s', ([, deny, tool_name, tool_input, cause]) => {
    const payload = JSON.stringify({ session_id: 'a', hook_event_name: 'PreToolUse', tool_name, tool_input });
    expect(runCapped(denying(deny), 'hook --host claude', payload)).toEqual({
      ending: 2,
      said: expect.stringContaining(cause),
    });
  });
});
