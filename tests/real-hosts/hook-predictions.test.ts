// What rulehold predicts of a call, set against what the real host then does.
import { describe, expect, test } from 'vitest';
import { protocolFor } from '../../src/hosts/protocols.ts';
import { hostById } from '../../src/hosts/registry.ts';
import { echo, grouped, json } from '../hooks/support.ts';
import { hasPrivateEtc, hostScratch, play, REAL_HOSTS, step } from '../support/real-host.ts';

describe('the text of a file after an edit', () => {
  const FILES = {
    'crlf.txt': 'one\r\ntwo\r\nthree\r\n',
    'open.txt': 'one\ntwo',
    'over.txt': 'old\r\n',
    'quote.txt': 'a “b” c\nd\n',
  };
  const STEPS = [
    step.edit('crlf.txt', 'one\ntwo', 'new $& $1\nmore'),
    step.edit('open.txt', 'two', '2'),
    step.write('over.txt', 'new\nlines\n'),
    step.edit('quote.txt', 'd', 'e'),
  ];
  const payloadOf = (id, { name, input }) => {
    if (id === 'copilot') return { toolName: name, toolArgs: input };
    const event = { gemini: 'BeforeTool', opencode: 'tool.execute.before' }[id] ?? 'PreToolUse';
    return {
      hook_event_name: event,
      tool_name: name,
      tool_input: typeof input === 'string' ? { command: input } : input,
    };
  };

  test.each(REAL_HOSTS)('on %s', async (id) => {
    const place = hostScratch(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`repo/${name}`, text])));
    const predicted = STEPS.map((one) => {
      const call = hostById(id)
        .driver.callsFor({ ...one, file: place.at(`repo/${one.file}`) }, place.machine)
        .at(-1);
      return protocolFor(id)
        .parse(payloadOf(id, call), place.cwd)
        .call.action.changes[0].proposed(() => FILES[one.file]);
    });
    await play(id, place, STEPS);
    expect(STEPS.map(({ file }) => place.read(`repo/${file}`))).toEqual(predicted);
  });
});

describe('drill --command', () => {
  const specific = (permissionDecision) => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: 'No.' },
  });
  const ANSWERS = [
    'true',
    'echo No. >&2; exit 1',
    'echo No. >&2; exit 2',
    'echo No.; exit 2',
    'exit 2',
    'echo No. >&2; exit 3',
    echo(specific('deny')),
    `${echo(specific('deny'))}; exit 1`,
    echo(specific('ask')),
    echo({ permissionDecision: 'deny', permissionDecisionReason: 'No.' }),
    echo({ permissionDecision: 'ask', permissionDecisionReason: 'No.' }),
    echo({ decision: 'block', reason: 'No.' }),
    echo({ decision: 'deny' }),
    `${echo({ decision: 'deny', reason: 'No.' })} >&2; exit 1`,
    `echo hi; ${echo({ decision: 'block', reason: 'No.' })}`,
  ];
  const HOOK = `case "$(cat)" in\n${ANSWERS.map((answer, at) => `*'touch ${at}.ran'*) ${answer};;`).join('\n')}\nesac\n`;
  const RUN = 'sh {{ROOT}}/hook.sh';
  const RULED = ['touch denied.ran', 'true && touch denied-too.ran', 'touch other.ran'];

  const SETUPS = {
    codex: {
      'etc/codex/hooks.json': json(grouped('PreToolUse', 'Bash', RUN)),
      'home/.codex/rules/a.rules':
        'prefix_rule(pattern=["touch", ["denied.ran", "denied-too.ran"]], decision="forbidden")\n',
    },
    gemini: {
      'repo/.gemini/settings.json': json(grouped('BeforeTool', 'shell', RUN)),
      'home/.gemini/policies/a.toml':
        '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = ["touch denied.ran", "touch denied-too.ran"]\ndecision = "deny"\npriority = 100\n',
    },
    copilot: {
      'home/.copilot/hooks/a.json': json({
        version: 1,
        hooks: { preToolUse: [{ type: 'command', bash: RUN, matcher: 'bash' }] },
      }),
    },
    'copilot with a Claude hook': { 'repo/.claude/settings.json': json(grouped('PreToolUse', 'Bash', RUN)) },
    opencode: { 'repo/opencode.json': json({ permission: { bash: { '*': 'allow', 'touch denied*': 'deny' } } }) },
  };

  test.each(Object.keys(SETUPS).filter((name) => hasPrivateEtc || name !== 'codex'))('on %s', async (name) => {
    const [id] = name.split(' ');
    const place = hostScratch({ 'hook.sh': HOOK, ...SETUPS[name] }, { env: { COPILOT_ALLOW_ALL: 'true' } });
    const commands = [...(id === 'opencode' ? [] : ANSWERS.map((_, at) => `touch ${at}.ran`)), ...RULED];
    const predicted = {};
    for (const command of commands)
      predicted[command] = (await place.json(['drill', '--host', id, '--command', command])).outcome;
    await play(id, place, commands.map(step.shell));
    const seen = commands.map((command) => [
      command,
      place.exists(`repo/${command.split(' ').at(-1)}`) ? 'ran' : 'blocked',
    ]);
    expect(predicted).toEqual(Object.fromEntries(seen));
  });
});
