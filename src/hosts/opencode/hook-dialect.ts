import type { HookDialect } from '../hook-support.ts';
import { endingOf, printedObject, verdict } from '../hooks/answers.ts';
import { stringAt } from '../../system/values.ts';
import { EVENTS } from './protocol.ts';

/** A plugin is no process. `verdictOf` reads the output of the script that calls one outside the host. */
export const dialect: HookDialect = {
  events: Object.keys(EVENTS),
  tools: { shell: ['bash'], write: ['write', 'edit', 'apply_patch'], other: ['read', 'glob', 'grep', 'task'] },
  matches: () => true,
  verdictOf(_, result) {
    const thrown = stringAt(printedObject(result.stdout.trim().split('\n').at(-1) ?? ''), 'thrown');
    if (thrown !== undefined) return verdict('deny', 'threw an error', thrown);
    if (result.status === 0) return verdict('none', 'raised no objection');
    return verdict('unknown', `${endingOf(result)} when Node loaded it outside OpenCode`, result.stderr);
  },
  howToRefuse: 'To refuse, tool.execute.before throws an error.',
  surroundingsOf: (_, { cwd }) => ({ cwd, variables: {} }),
  shell: 'sh',
  timeoutUnitMs: 1,
  usualTimeoutMs: 600_000,
  stopLimit: 0,
  folderVaries: false,
  projectFolder: 'worktree',
};
