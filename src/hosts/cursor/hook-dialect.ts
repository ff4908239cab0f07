import type { Hook } from '../../model/hook.ts';
import type { ProcessResult } from '../../system/process.ts';
import { projectRootOf } from '../../system/repository.ts';
import { stringAt } from '../../system/values.ts';
import type { HookDialect, HookVerdict } from '../hook-support.ts';
import { endingOf, failedOpen, printedObject, undecided, verdict } from '../hooks/answers.ts';
import { matchesAll, matchesPattern } from '../hooks/matchers.ts';
import { recordAt } from '../json-values.ts';

// All of this file is from Cursor's documentation. None of it was observed.

function verdictOf({ event, failsClosed, borrowedFrom }: Hook, result: ProcessResult): HookVerdict {
  const { status, stdout, stderr } = result;
  const answer = printedObject(stdout);
  const said = stringAt(answer, 'agent_message') ?? stringAt(answer, 'reason') ?? stderr;
  if (status === 2) return verdict('deny', 'exited 2', said);
  if (status !== 0)
    return failsClosed ? verdict('deny', `${endingOf(result)}, and has failClosed`, said) : failedOpen(result);
  if (!answer) return stdout.trim() === '' ? undecided(result) : verdict('deny', 'printed invalid JSON, which refuses');
  const borrowed = borrowedFrom && recordAt(answer, 'hookSpecificOutput')['permissionDecision'];
  const permission = answer['permission'] ?? answer['decision'] ?? borrowed;
  if (permission === 'deny') return verdict('deny', 'printed a deny', said);
  return permission === 'ask' && event !== 'preToolUse'
    ? verdict('ask', 'asked for approval', said)
    : undecided(result);
}

export const dialect: HookDialect = {
  events: `sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure beforeShellExecution
    afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit subagentStart subagentStop
    preCompact afterAgentResponse afterAgentThought stop beforeTabFileRead afterTabFileEdit workspaceOpen`.split(/\s+/),
  tools: { shell: ['Shell'], write: ['Write'], other: ['Read', 'Grep', 'Delete', 'Task'] },
  matches: (matcher, tool) => matcher === undefined || matchesAll(matcher) || matchesPattern(matcher, tool),
  verdictOf,
  howToRefuse: 'To refuse, a preToolUse hook prints {"permission":"deny","agent_message":"…"}, or exits 2.',
  surroundingsOf({ workingFolder }, machine) {
    const root = projectRootOf(machine);
    return { cwd: workingFolder ?? root, variables: { CURSOR_PROJECT_DIR: root, CLAUDE_PROJECT_DIR: root } };
  },
  shell: 'bash',
  timeoutUnitMs: 1000,
  usualTimeoutMs: 60_000,
  stopLimit: 5,
  folderVaries: false,
  projectFolder: '"$CURSOR_PROJECT_DIR"',
};
