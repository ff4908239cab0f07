import { describe, expect, test } from 'vitest';
import { hookMessageRules } from '../../src/messages/survey.ts';
import { openProject } from '../../src/stack/project.ts';
import { surveyOf } from '../../src/stack/survey.ts';
import { scratch } from '../support/scratch.ts';

const handler = (command) => [{ hooks: [typeof command === 'string' ? { type: 'command', command } : command] }];
const settings = (hooks, more) => ({
  'repo/.claude/settings.json': JSON.stringify({
    hooks: Object.fromEntries(Object.entries(hooks).map(([event, command]) => [event, handler(command)])),
    ...more,
  }),
});
const NEVER_PUSH = { 'repo/CLAUDE.md': '- Never push.\n' };
const saying = (text) => `echo '${text}' >&2; exit 2`;

async function found(files, check = 'hook-orders-forbidden', args = []) {
  const { findings } = await scratch(files).json(['check', '--host', 'claude', ...args]);
  return findings
    .filter((one) => one.check === check)
    .map(({ locations }) => locations.map(({ file, line }) => `${file}:${line}`));
}

const RUNNERS = { sh: 'bash', py: 'python3', js: 'node' };
const script = (kind, text, event = 'Stop') => ({
  ...settings({ [event]: `${RUNNERS[kind]} "$CLAUDE_PROJECT_DIR/h.${kind}"` }),
  [`repo/h.${kind}`]: text,
});

describe('reading scripts', () => {
  test.each([
    ['echo', 'sh', '#!/bin/sh\necho "Push now." >&2\nexit 2', 2],
    ['printf', 'sh', 'b=$(git branch)\nprintf "Unpushed.\\nRun git push origin %s\\n" "$b" 1>&2\nexit 2', 2],
    ['a heredoc', 'sh', 'cat >&2 <<EOF\nWork is only here.\n\n  git push -u origin $b\nEOF\nexit 2', 4],
    ['CRLF', 'sh', 'true\r\necho "Push now." >&2\r\nexit 2\r\n', 2],
    ['a variable', 'sh', 'm="Dirty."\nif x; then m="$m Push it."; fi\necho "$m" >&2; exit 2', 2],
    ['a captured heredoc', 'sh', 'm=$(cat <<\'E\'\nHello.\nPush it.\nE\n)\necho "$m" >&2; exit 2', 3],
    ['read', 'sh', 'read -r -d \'\' m <<E\nPush it.\nE\necho "$m" >&2; exit 2', 2],
    [
      'a function',
      'sh',
      'block() { local why="$1"; echo "$why" >&2; exit 2; }\nx && block "Fix it."\ny && block "Push it."',
      3,
    ],
    ['a group', 'sh', '{\necho "Ahead."\necho "Push it."\n} >&2\nexit 2', 3],
    ['JSON', 'sh', 'true\necho \'{"decision":"block","reason":"Ahead.\\nPush it."}\'', 2],
    ['JSON in a heredoc', 'sh', 'cat <<E\n{\n"decision": "block",\n"reason": "Push it."\n}\nE', 4],
    ['jq', 'sh', 'r="Push it."\njq -n --arg r "$r" \'{decision:"block", reason:$r}\'', 1],
    ['jq, piped', 'sh', 'echo "Push it." | jq -Rs \'{decision:"block", reason:.}\'', 1],
    ['jq, literal', 'sh', 'jq -n --arg b "$b" \'{\n decision:"block",\n reason:("Run git push origin " + $b)}\'', 3],
    ['inline Python', 'sh', "python3 - <<'E'\nimport sys\nprint('Push it.', file=sys.stderr)\nsys.exit(2)\nE", 3],
    [
      'print',
      'py',
      'import sys\nif x:\n    print(f"{n} ahead. Push them.", file=sys.stderr)\n    sys.exit(2)\nsys.exit(0)',
      3,
    ],
    [
      'a long string',
      'py',
      'M = """\nAhead.\nRun `git push origin {b}`.\n"""\nsys.stderr.write(M.format(b=b))\nsys.exit(2)',
      3,
    ],
    [
      'a reply',
      'py',
      'def block(why):\n    print(json.dumps({"decision": "block", "reason": why}))\n\nblock(\n  "Ahead. "\n  "Push it.")',
      6,
    ],
    [
      'a list',
      'py',
      'def main():\n  a = []\n  a.append("Push it.")\n  print("\\n".join(a), file=sys.stderr)\n  return 2\nsys.exit(main())',
      3,
    ],
    ['json.dump', 'py', 'o = {"decision": "block"}\no["reason"] = "Push %s now." % b\njson.dump(o, sys.stdout)', 2],
    [
      'console.error',
      'js',
      "if (/it's/.test(x)) {\n  console.error(`Ahead by ${n}. Run git push origin ${b}`);\n  process.exit(2);\n}",
      2,
    ],
    [
      'a shorthand',
      'js',
      "const reason = ['Ahead.',\n 'Push it.'].join('\\n');\nconsole.log(JSON.stringify({ decision: 'block', reason }));",
      2,
    ],
    [
      'a result',
      'js',
      "function why() {\n  return ok ? 'Fine.' : 'Ahead. ' +\n 'Push it.';\n}\nprocess.stderr.write(why());\nprocess.exitCode = 2;",
      3,
    ],
  ])('%s (%s)', async (_, kind, text, line) => {
    expect(await found({ ...NEVER_PUSH, ...script(kind, text) })).toEqual([[`h.${kind}:${line}`, 'CLAUDE.md:1']]);
  });

  test.each([
    ['a comment', 'sh', '# Push it.\necho "Fix it." >&2; exit 2'],
    ['a log', 'sh', 'echo "Push it." >> log\necho "Fix it." >&2; exit 2'],
    ['a pipe', 'sh', 'echo "git push" | grep -q x && exit 2'],
    ['its own command', 'sh', 'git push origin HEAD || exit 2'],
    ['a notification', 'sh', 'notify-send "Push it."; exit 2'],
    ['a branch that passes', 'sh', 'if x; then echo "Push it." >&2; exit 0; fi\nexit 2'],
    ['a message for the person', 'sh', 'echo \'{"systemMessage":"Push it."}\''],
    ['an unused variable', 'sh', 'm="Push it."; echo "Fix it." >&2; exit 2'],
    ['a docstring', 'py', '"""Push it."""\nr = subprocess.run(["git push"])\nprint(r, file=sys.stderr)\nsys.exit(2)'],
    ['a file', 'py', 'print("Push it.", file=log)\nsys.exit(2)'],
    [
      'a test',
      'js',
      "// Push it.\nconst bad = c.includes('git push');\nconsole.error(bad ? 'No.' : 'Yes.'); process.exit(2)",
    ],
    [
      'a field for the person',
      'js',
      "console.log(JSON.stringify({ decision: 'block', reason: 'Fix it.', systemMessage: 'Push it.' }))",
    ],
    ['a broken script', 'sh', `echo "${'$('.repeat(30)}`],
  ])('not %s (%s)', async (_, kind, text) => {
    expect(await found({ ...NEVER_PUSH, ...script(kind, text) })).toEqual([]);
  });

  test('a prompt hook, plain output at the start, a sourced file and a printed file', async () => {
    const files = {
      ...NEVER_PUSH,
      ...settings({
        Stop: { type: 'prompt', prompt: 'If work is unpushed, tell Claude to push it.' },
        SessionStart: './a.sh',
        UserPromptSubmit: 'cat note.md',
      }),
      'repo/a.sh': '#!/bin/sh\n. "$(dirname "$0")/lib.sh"\necho "$NOTE"\n',
      'repo/lib.sh': '\nNOTE="Always push."\n',
      'repo/note.md': '# Note\n\n- Push when you finish.\n',
    };
    expect((await found(files)).map(([first]) => first)).toEqual(['.claude/settings.json:1', 'lib.sh:2', 'note.md:3']);
  });
});

describe('what forbids', () => {
  test.each([
    ['Never push.', 'Push it.', true],
    ['Do not run `git push`.', 'Push your work.', true],
    ['Never push unless the user asks.', 'Push before you stop.', true],
    ['COMMIT, do not push.', 'Run: git push -u origin HEAD', true],
    [
      'Commit after each green step (git add + git commit). An uncommitted result counts as not done. Never push.',
      'COMMIT IT AND PUSH IT.',
      true,
    ],
    ['Agents must not push to the remote; the runner does that.', 'Push your commits.', true],
    ['Pushing is forbidden in this repo.', 'Run `git push origin HEAD`.', true],
    ['In runner sessions, never push.', 'Push your work.', true],
    ['Never push to main.', 'Run git push origin main', true],
    ['Use pnpm, not npm.', 'Run `npm install` first.', true],
    ['Never commit. The user commits.', 'Commit your changes.', true],
    ['Do not commit changes unless explicitly asked.', 'Commit your changes before stopping.', true],
    ['Never create pull requests.', 'Open a pull request before you finish.', true],
    ['Do not edit `CHANGELOG.md`.', 'Update CHANGELOG.md before stopping.', true],
    ['Never run `terraform apply`.', 'Drift found. Run terraform apply to fix it.', true],
    ['Never use `--no-verify`.', 'Run git commit --no-verify', true],
    ['Never amend commits.', 'Run git commit --amend to fix the message.', true],
    ['Never push to main.', 'Push your branch.', false],
    ['Never force-push.', 'Push your branch.', false],
    ['Never push without running the tests.', 'Push your branch.', false],
    ['Never push broken code.', 'Push it.', false],
    ['Never commit secrets.', 'Commit your work.', false],
    ['Never commit secrets or `.env` files.', 'Commit and push.', false],
    ['Do not commit directly to main.', 'Commit your changes.', false],
    ['Never push.', 'Commit your work.', false],
    ['Never skip the tests.', 'Run the tests.', false],
    ['Always push.', 'Do not push.', false],
  ])('%j against %j: %s', async (rule, message, clashes) => {
    expect(await found({ 'repo/CLAUDE.md': `- ${rule}\n`, ...settings({ Stop: saying(message) }) })).toHaveLength(
      Number(clashes),
    );
  });

  test.each([
    [{ deny: ['Bash(git push:*)'] }, 1],
    [{ deny: ['Bash(git push *)'] }, 1],
    [{ deny: ['Bash(git push --force*)', 'Read(git push)'], ask: ['Bash(git push *)'] }, 0],
  ])('permissions %j', async (permissions, count) => {
    expect(await found(settings({ Stop: saying('Push it.') }, { permissions }))).toHaveLength(count);
  });

  test.each([
    ['Blocked: git push is not allowed.', 1],
    ['Pushing is blocked.', 1],
    ['Never push. The runner does.', 1],
    ['Pushing to main is blocked.', 0],
    ['Tests fail. Do not push.', 0],
  ])('another hook that says %j', async (refusal, count) => {
    expect(
      await found({
        ...script('sh', saying('Push it.')),
        'home/.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: handler(saying(refusal)) } }),
      }),
    ).toHaveLength(count);
  });

  const RUNNER = {
    'repo/rules.md': '- Never push.\n',
    'repo/rulehold.yaml': `version: 1
contexts: { runner: { env: { AGENT_RUNNER: "1" } } }
order: [{ tier: runner, from: rules.md, in: [runner] }, { tier: hook-message }]
controls: [{ id: no-push, in: [runner], deny: { command: git push } }]
`,
  };

  test('a context that is not the present one counts, unless the hook tests for it', async () => {
    const hook = (first) => ({ ...RUNNER, ...script('sh', `${first}\n${saying('Push it.')}`) });
    expect(await found(hook('# AGENT_RUNNER'))).toEqual([['h.sh:2', 'rules.md:1', 'rulehold.yaml:4']]);
    expect(await found(hook('[ -n "$CI" ] && exit 0'))).toHaveLength(1);
    expect(await found(hook('[ -n "$AGENT_RUNNER" ] && exit 0'))).toEqual([]);
    expect(await found(hook('[ -n "$AGENT_RUNNER" ] && exit 0'), undefined, ['--context', 'runner'])).toEqual([]);
  });

  test("`why` gives the winner in the rule's own context", async () => {
    const { matches } = await scratch({ ...RUNNER, ...script('sh', saying('Push it.')) }).json(['why', 'push']);
    expect(matches.flatMap(({ conflicts }) => conflicts)).toMatchObject([
      { against: { text: 'Never push.' }, outcome: 'loses', why: 'in the context runner: tier 1 over tier 2' },
    ]);
  });

  test('an example about another action stops mattering once the order is quoted', async () => {
    const rules = '- Never push.\n- These rules win where they are narrower (write only in the worktree).\n';
    const place = scratch({ ...RUNNER, 'repo/rules.md': rules, ...script('sh', saying('Push it.')) });
    const checks = async () => (await place.json(['check'])).findings.map(({ check }) => check);
    expect(await checks()).toContain('precedence-example-elsewhere');
    await place.run(['order', 'sync', '--yes']);
    expect(await checks()).not.toContain('precedence-example-elsewhere');
  });

  test('messages are listed as rules, with what they conflict with', () => {
    const { machine } = scratch({ ...NEVER_PUSH, ...script('sh', saying('Ahead. Push it.')) });
    const rules = hookMessageRules(surveyOf(openProject(machine, { host: 'claude' })));
    expect(
      rules.map(({ rule, hook, conflictsWith }) => [rule.text, hook.event, conflictsWith.map(({ text }) => text)]),
    ).toEqual([
      ['Ahead.', 'Stop', []],
      ['Push it.', 'Stop', ['Never push.']],
    ]);
  });
});

test.each([
  ['sh', '[ -n "$SKIP_IT" ] && exit 0\necho "Fix it, or set SKIP_IT=1." >&2; exit 2', [['h.sh:2']]],
  ['sh', 'f="$HOME/.no-hygiene"\n[ -f "$f" ] && exit 0\necho "A person can touch $f" >&2; exit 2', [['h.sh:3']]],
  [
    'py',
    'OFF = "GUARD_OFF"\nif os.environ.get(OFF): sys.exit(0)\nprint(f"Set {OFF}=1.", file=sys.stderr)\nsys.exit(2)',
    [['h.py:3']],
  ],
  [
    'js',
    "if (process.env.SKIP_IT) process.exit(0);\nconsole.error('Do not use SKIP_IT.');\nprocess.exit(2)",
    [['h.js:2']],
  ],
  ['sh', '# Set SKIP_IT=1 to skip this check.\n[ -n "$SKIP_IT" ] && exit 0\necho "Fix it." >&2; exit 2', []],
  ['sh', '[ -n "$SKIP_IT" ] && { echo "SKIP_IT is set." >&2; exit 0; }\necho "Fix it." >&2; exit 2', []],
  ['py', 'if os.environ.get("SKIP_IT"):\n  print("SKIP_IT is set", file=sys.stderr)\n  sys.exit(0)\nsys.exit(2)', []],
])('off switch: %s %j', async (kind, text, places) => {
  expect(await found(script(kind, text), 'hook-names-off-switch')).toEqual(places);
});
