import { stringAt } from '../../system/values.ts';
import type { Rehearse } from '../hook-support.ts';
import {
  callIn,
  DRILL_SESSION,
  fittingRules,
  hooksBeforeTool,
  neverStarts,
  ruleStep,
  settled,
  subjectOf,
} from '../hooks/rehearsal.ts';
import { runHook } from '../hooks/run-hook.ts';
import type { RawCall } from '../stand-in/script.ts';
import { readConfig } from './config.ts';
import { discover, matchingRules } from './discover.ts';
import { dialect } from './hook-dialect.ts';
import { protocol } from './protocol.ts';

/** Hooks see other names than the model uses. Either kind is taken. */
function asHooksSeeIt({ name, input }: RawCall): { tool_name: string; tool_input: unknown } {
  if (typeof input === 'string') return { tool_name: name, tool_input: { command: input } };
  if (name !== 'exec_command' && name !== 'shell_command') return { tool_name: name, tool_input: input };
  return { tool_name: 'Bash', tool_input: { command: stringAt(input, 'cmd') ?? stringAt(input, 'command') } };
}

export const rehearse: Rehearse = async (machine, raw, options) => {
  const { cwd } = machine;
  const config = readConfig(machine);
  const session = { session_id: DRILL_SESSION, turn_id: '1', transcript_path: null, cwd, permission_mode: 'default' };
  const payload = { ...session, hook_event_name: 'PreToolUse', ...asHooksSeeIt(raw), tool_use_id: 'call_1' };
  const call = callIn(protocol, payload, cwd);
  if (config.stopsHost) return neverStarts(config.stopsHost);
  const hooks = hooksBeforeTool(discover(machine).hooks, options).filter(({ matcher }) =>
    dialect.matches(matcher, call.tool),
  );
  const steps = await Promise.all(hooks.map((hook) => runHook(machine, hook, dialect, { payload })));
  const rules = options?.only ? [] : fittingRules(matchingRules(machine, config), subjectOf(call));
  return settled([...steps, ...rules.map(ruleStep)]);
};
