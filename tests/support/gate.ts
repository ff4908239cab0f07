import { protocolFor } from '../../src/hosts/protocols.ts';
import { decide } from '../../src/gate/decide.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { scratch } from './scratch.ts';

export const POLICY = `version: 1
controls:
  - id: no-push
    deny: { command: git push }
    message: The runner pushes. Commit your work and report the branch.
  - id: frozen-migrations
    deny: { write: "db/migrations/**" }
    message: Applied migrations never change.
`;

export const policyOf = (...controls) => JSON.stringify({ version: 1, controls });

/** A scratch machine with a policy, and ways to put Claude Code's payloads to the gate. */
export function gated(files = {}, options = {}) {
  const place = scratch(
    { 'repo/rulehold.yaml': POLICY, 'repo/db/migrations/001.sql': 'select 1;\n', ...files },
    options,
  );
  const payload = (fields) => ({ session_id: 'one', cwd: place.cwd, hook_event_name: 'PreToolUse', ...fields });
  const tool = (tool_name, tool_input, fields) => payload({ tool_name, tool_input, ...fields });
  const bash = (command, fields) => tool('Bash', { command: command.replaceAll('{{ROOT}}', place.root) }, fields);
  const judge = (fields, gateOptions) =>
    decide(protocolFor('claude').parse(fields, place.cwd), loadPolicy(place.machine), place.machine, gateOptions);
  const inputOf = (fields) => (typeof fields === 'string' ? fields : JSON.stringify(fields));
  return {
    ...place,
    payload,
    tool,
    bash,
    judge,
    edit: (name, content = 'x\n') => tool('Write', { file_path: place.at(name), content }),
    /** The commands that the gate refuses, of those given. */
    refused: async (commands) => {
      const decisions = await Promise.all(commands.map((command) => judge(bash(command))));
      return commands.filter((_, index) => decisions[index].verdict === 'deny' && !decisions[index].failure);
    },
    hook: (fields, { args = [], env } = {}) =>
      place.run(['hook', '--host', 'claude', ...args], { input: inputOf(fields), env }),
    hookProcess: (fields, { args = [], env } = {}) => {
      const { status, stdout, stderr } = place.spawn(['hook', '--host', 'claude', ...args], {
        input: inputOf(fields),
        env,
      });
      return { status, stdout, stderr };
    },
  };
}
