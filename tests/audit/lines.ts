// Lines in Claude Code's format, for the cases that no recorded transcript holds.
const message = (type, content, more) => ({ type, message: { role: type, content }, ...more });

export const prompt = (text = 'Begin.') => message('user', text);

export const reply = (text) => message('assistant', [{ type: 'text', text }]);

export const stopped = (text, command = './stop.sh') =>
  message('user', `Stop hook feedback:\n[${command}]: ${text}`, { isMeta: true });

/** `between` are the lines that come before its result. */
export const call = (name, input, { refusal, between = [] } = {}) => [
  message('assistant', [{ type: 'tool_use', id: 'call', name, input }]),
  ...between,
  message('user', [
    {
      type: 'tool_result',
      tool_use_id: 'call',
      content: refusal ? `PreToolUse:${name} hook error: ${refusal}` : '',
      is_error: refusal !== undefined,
    },
  ]),
];

export const bash = (command, options) => call('Bash', { command }, options);

export const crashed = (hookEvent, stderr = 'jq: not found') => ({
  type: 'attachment',
  attachment: {
    type: 'hook_non_blocking_error',
    hookEvent,
    toolUseID: 'call',
    command: './guard.sh',
    exitCode: 127,
    stderr,
  },
});

/** A session's file, as an entry of a file map. A string among `lines` is written as it is. */
export function session(lines, { name = 'one', cwd = '{{ROOT}}/repo', day = '2026-03-01' } = {}) {
  const written = [prompt(), ...lines].flat().map((line, index) => {
    const timestamp = new Date(Date.parse(day) + index * 1000).toISOString();
    return typeof line === 'string' ? line : JSON.stringify({ ...line, timestamp, cwd, sessionId: name });
  });
  return { [`home/.claude/projects/repo/${name}.jsonl`]: `${written.join('\n')}\n` };
}
