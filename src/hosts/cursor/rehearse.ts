import type { Hook } from '../../model/hook.ts';
import { projectRootOf } from '../../system/repository.ts';
import type { Rehearse } from '../hook-support.ts';
import { callIn, DRILL_SESSION, hooksBeforeTool, settled } from '../hooks/rehearsal.ts';
import { runHook } from '../hooks/run-hook.ts';
import { discover } from './discover.ts';
import { dialect } from './hook-dialect.ts';
import { protocol } from './protocol.ts';

export const rehearse: Rehearse = async (machine, { name, input }, options) => {
  const { cwd } = machine;
  const session = {
    conversation_id: DRILL_SESSION,
    cursor_version: '0',
    workspace_roots: [projectRootOf(machine)],
    cwd,
  };
  const ofTool = { ...session, hook_event_name: 'preToolUse', tool_name: name, tool_input: input, tool_use_id: '1' };
  const { action } = callIn(protocol, ofTool, cwd);
  const command = action.kind === 'shell' ? action.command : undefined;
  const payloadFor = ({ event, matcher, borrowedFrom }: Hook): object | undefined => {
    if (event === 'beforeShellExecution') {
      return command !== undefined && dialect.matches(matcher, command)
        ? { ...session, hook_event_name: event, command }
        : undefined;
    }
    const names = borrowedFrom && command !== undefined ? [name, 'Bash'] : [name];
    return names.some((tool) => dialect.matches(matcher, tool)) ? ofTool : undefined;
  };
  const runs = hooksBeforeTool(discover(machine).hooks, options).flatMap((hook) => {
    const payload = payloadFor(hook);
    return payload ? [runHook(machine, hook, dialect, { payload })] : [];
  });
  return settled(await Promise.all(runs));
};
