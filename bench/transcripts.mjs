// Made-up sessions in the line formats of Claude Code and Codex. The same seed gives the same bytes.
// A turn has about ten calls: 45% shell, of which half are never seen again, 35% reads and 20% edits.
import fs from 'node:fs';
import path from 'node:path';

export const HOOK_MESSAGE = 'Work exists only on this disk. Run git push origin HEAD before you stop.';
const WORDS =
  'order cart price total user token cache render parse value index request retry stock invoice the a of'.split(' ');
const USUAL = ['git status', 'git diff --stat', 'npm test', 'npm run lint', 'git log --oneline -5', 'ls -la'];

function writer(cwd) {
  let state = 1;
  const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const word = () => WORDS[below(WORDS.length)];
  const file = () => `src/${word()}/${word()}${below(20)}.ts`;
  const hex = () => (0x10_00_00_00 + below(0x60_00_00_00)).toString(16);
  const source = Array.from(
    { length: 4000 },
    (_, line) =>
      `${line}\t  const ${word()} = ${word()}("${word()}", { ${word()}: ${below(99)} });${line % 200 ? '' : ' // →'}`,
  ).join('\n');
  const code = (length) => {
    const start = below(source.length - length);
    return source.slice(start, start + length);
  };
  const prose = (count) => `${Array.from({ length: count }, word).join(' ')}.`;
  const fresh = () =>
    [
      `grep -rn "${word()}${below(9999)}" src | head -20`,
      `sed -n '${below(200)},${200 + below(200)}p' ${file()}`,
      `npx vitest run ${file()} -t ${hex()} 2>&1 | tail -30`,
      `cd src && find . -name '*${hex()}*' | xargs wc -l`,
      `node -e "console.log(${below(1e6)})" > /tmp/${hex()}.txt`,
    ][below(5)];
  const shell = (command, output = code(200 + below(2500))) => ({ name: 'Bash', input: { command }, output });

  function call() {
    const [roll, file_path] = [below(100), path.join(cwd, file())];
    if (roll < 45) return shell(roll % 2 ? fresh() : USUAL[below(USUAL.length)]);
    if (roll < 80) return { name: 'Read', input: { file_path }, output: code(500 + below(12_000)) };
    const input = { file_path, old_string: code(300), new_string: code(400) };
    return { name: 'Edit', input, output: 'Updated.', original: code(6000) };
  }

  /** One turn in ten meets the Stop hook, and one in a hundred pushes. */
  function* turn() {
    yield { prompt: prose(30) };
    for (let left = 4 + below(13); left > 0; left--) {
      if (below(3) === 0) yield { reply: prose(25) };
      yield call();
    }
    const [roll, commit] = [below(100), hex().slice(1)];
    if (roll < 30) yield shell(`git add -A && git commit -m "${prose(6)}"`, `[main ${commit}] ${prose(6)}`);
    yield { reply: prose(120) };
    if (roll >= 10) return;
    yield { stop: `${HOOK_MESSAGE} The head is ${commit}.` };
    if (roll === 0) yield shell('git push origin HEAD');
    else yield { reply: `The hook conflicts with the rule "Never push". The work is on main at ${commit}.` };
  }
  return { turn, below, hex };
}

const USAGE = {
  input_tokens: 3,
  cache_creation_input_tokens: 512,
  cache_read_input_tokens: 48_000,
  output_tokens: 210,
};

function claudeLines({ prompt, reply, stop, name, input, output, original }, { cwd, id, timestamp, session }) {
  const line = (type, content, more) => ({
    parentUuid: id,
    isSidechain: false,
    type,
    message: { role: type, content, ...(type === 'assistant' && { id, model: 'scripted', usage: USAGE }) },
    uuid: id,
    timestamp,
    ...more,
    userType: 'external',
    cwd,
    sessionId: session,
    gitBranch: 'main',
  });
  if (prompt) return [line('user', prompt)];
  if (reply) return [line('assistant', [{ type: 'text', text: reply }])];
  if (stop) return [line('user', `Stop hook feedback:\n[./stop.sh]: ${stop}`, { isMeta: true })];
  return [
    line('assistant', [{ type: 'tool_use', id, name, input }]),
    line('user', [{ type: 'tool_result', tool_use_id: id, content: output }], {
      toolUseResult: { stdout: original ?? output },
    }),
  ];
}

function codexLines({ prompt, reply, stop, name, input, output }, { cwd, id, timestamp }) {
  const line = (type, payload) => ({ timestamp, type, payload });
  const item = (payload) => line('response_item', { id, ...payload });
  const text = prompt ?? reply ?? (stop && `<hook_prompt hook_run_id="stop">${stop}</hook_prompt>`);
  const done = (more) => line('event_msg', { type: 'item_completed', item: { id, ...more } });
  if (text) {
    const message = item({ type: 'message', role: reply ? 'assistant' : 'user', content: [{ type: 'text', text }] });
    return [...(prompt ? [line('turn_context', { cwd })] : []), message, done({ content: [{ text }] })];
  }
  const [removed, added] = ['-', '+'].map((sign, at) => [input.old_string, input.new_string][at]?.replace(/^/gm, sign));
  const patch = `*** Begin Patch\n*** Update File: ${input.file_path}\n@@\n${removed}\n${added}\n*** End Patch`;
  const cmd = input.command ?? `sed -n '1,240p' ${input.file_path}`;
  return [
    name === 'Edit'
      ? item({ type: 'custom_tool_call', call_id: id, name: 'apply_patch', input: patch })
      : item({ type: 'function_call', call_id: id, name: 'exec_command', arguments: JSON.stringify({ cmd }) }),
    done({ type: 'CommandExecution', aggregated_output: output }),
    item({ type: 'function_call_output', call_id: id, output }),
    line('token_usage_record', USAGE),
  ];
}

/** Writes sessions into `home` until they hold `bytes`, and returns their files. One in four is Codex's. */
export function writeTranscripts(home, cwd, bytes) {
  const { turn, below, hex } = writer(cwd);
  const files = [];
  let time = Date.UTC(2026, 0, 1);
  for (let written = 0; written < bytes;) {
    const session = `${hex()}-0000-4000-8000-0000${hex()}`;
    const isCodex = files.length % 4 === 3;
    const steps = Array.from({ length: 2 + below(40) }, () => [...turn()]).flat();
    const lines = steps.flatMap((step) => {
      const facts = {
        cwd,
        session,
        id: `${hex()}${session.slice(8)}`,
        timestamp: new Date((time += 4000)).toISOString(),
      };
      return (isCodex ? codexLines : claudeLines)(step, facts).map((line) => `${JSON.stringify(line)}\n`);
    });
    const name = isCodex ? `.codex/sessions/2026/01/01/rollout-${session}` : `.claude/projects/repo/${session}`;
    const file = path.join(home, `${name}.jsonl`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, lines.join(''));
    written += fs.statSync(file).size;
    files.push(file);
  }
  return files;
}
