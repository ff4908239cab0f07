import type { Hook } from '../../model/hook.ts';
import type { RehearsalStep, Rehearse } from '../hook-support.ts';
import { callIn, DRILL_SESSION, hooksBeforeTool, settled } from '../hooks/rehearsal.ts';
import { runHook } from '../hooks/run-hook.ts';
import { discover } from './discover.ts';
import { BORROWED_TOOL_NAMES, dialect, matchesWhole } from './hook-dialect.ts';
import { protocol } from './protocol.ts';

export const rehearse: Rehearse = async (machine, { name, input }, options) => {
  const { cwd, platform } = machine;
  const own = { sessionId: DRILL_SESSION, timestamp: Date.now(), cwd, toolName: name, toolArgs: input };
  callIn(protocol, own, cwd);
  const borrowed = {
    hook_event_name: 'PreToolUse',
    session_id: DRILL_SESSION,
    timestamp: new Date().toISOString(),
    cwd,
    tool_name: BORROWED_TOOL_NAMES.get(name) ?? name,
    tool_input: input,
  };
  const isOwn = ({ event }: Hook) => event === 'preToolUse';
  const hooks = hooksBeforeTool(discover(machine).hooks, options)
    .filter(({ shell }) => shell === undefined || platform === 'win32')
    .filter((hook) => (isOwn(hook) ? matchesWhole(hook.matcher, name) : dialect.matches(hook.matcher, name)));
  // The host runs them one after another.
  const steps: RehearsalStep[] = [];
  for (const hook of hooks)
    steps.push(await runHook(machine, hook, dialect, { payload: isOwn(hook) ? own : borrowed }));
  return settled(steps);
};
