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
import { discover } from './discover.ts';
import { dialect } from './hook-dialect.ts';
import { matchingRules } from './permission-rules.ts';
import { protocol } from './protocol.ts';
import { readSettings } from './settings.ts';

export const rehearse: Rehearse = async (machine, { name, input }, options) => {
  const { cwd } = machine;
  const session = { session_id: DRILL_SESSION, transcript_path: '', cwd, timestamp: new Date().toISOString() };
  const payload = { ...session, hook_event_name: 'BeforeTool', tool_name: name, tool_input: input };
  const call = callIn(protocol, payload, cwd);
  const { files, stopsHost } = readSettings(machine);
  if (stopsHost) return neverStarts(stopsHost);
  const hooks = hooksBeforeTool(discover(machine).hooks, options).filter(({ matcher }) =>
    dialect.matches(matcher, name),
  );
  const steps = await Promise.all(hooks.map((hook) => runHook(machine, hook, dialect, { payload })));
  const [rule] = options?.only ? [] : fittingRules(matchingRules(machine, files), subjectOf(call));
  return settled([...steps, ...(rule ? [ruleStep(rule)] : [])]);
};
