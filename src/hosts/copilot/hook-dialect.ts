import path from 'node:path';
import type { Hook } from '../../model/hook.ts';
import type { ProcessResult } from '../../system/process.ts';
import { projectRootOf } from '../../system/repository.ts';
import { stringAt } from '../../system/values.ts';
import type { HookDialect, HookVerdict } from '../hook-support.ts';
import { endingOf, failedOpen, printedObject, undecided, verdict } from '../hooks/answers.ts';
import { COMMON_EVENTS } from '../hooks/events.ts';
import { matchesAll, matchesPattern } from '../hooks/matchers.ts';
import type { Events } from '../hooks/payload.ts';
import { recordAt } from '../json-values.ts';

export const OWN_EVENTS: Events = {
  sessionStart: 'session-start',
  userPromptSubmitted: 'prompt',
  preToolUse: 'before-tool',
  postToolUse: 'after-tool',
  agentStop: 'stop',
};

export const EVENTS: Events = { ...OWN_EVENTS, ...COMMON_EVENTS };

const OTHER_EVENTS = `sessionEnd postToolUseFailure permissionRequest userPromptTransformed subagentStart subagentStop
  preCompact errorOccurred notification`.split(/\s+/);

/** The names that a hook under one of Claude Code's event names is given. */
export const BORROWED_TOOL_NAMES = new Map(
  Object.entries({
    bash: 'Bash',
    powershell: 'Bash',
    create: 'Write',
    edit: 'Edit',
    apply_patch: 'Edit',
    view: 'Read',
    grep: 'Grep',
    rg: 'Grep',
    glob: 'Glob',
    task: 'Agent',
    web_fetch: 'WebFetch',
  }),
);

export const matchesWhole = (matcher: string | undefined, tool: string): boolean =>
  matcher === undefined || matchesAll(matcher) || matchesPattern(`^(?:${matcher})$`, tool);

function verdictOf({ event }: Hook, result: ProcessResult): HookVerdict {
  if (result.ending === 'timed-out') return failedOpen(result);
  if (result.status !== 0) return verdict('deny', `${endingOf(result)}, and any failure refuses`, result.stderr);
  const answer = printedObject(result.stdout) ?? {};
  const isNested = event === 'PreToolUse' && !('permissionDecision' in answer);
  const fields = isNested ? recordAt(answer, 'hookSpecificOutput') : answer;
  const said = stringAt(fields, 'permissionDecisionReason');
  if (fields['permissionDecision'] === 'deny') return verdict('deny', 'printed a deny', said);
  return fields['permissionDecision'] === 'ask' ? verdict('ask', 'asked for approval', said) : undecided(result);
}

function misfitOf({ condition }: Hook, text: string): string | undefined {
  if (condition !== undefined)
    return `it ignores the "if", and so asks the guard about every call that the matcher fits`;
  const foreign = /\b(file_path|new_string|old_string)\b/.exec(text)?.[0];
  const knowsBoth = /\.path\b(?![.(])|["']path["']|file_text|new_str\b/.test(text);
  if (foreign === undefined || knowsBoth) return undefined;
  return `it sends no "${foreign}" (its names are path, file_text, old_str and new_str), so the guard sees nothing`;
}

export const dialect: HookDialect = {
  events: [
    ...Object.keys(EVENTS),
    ...OTHER_EVENTS.flatMap((name) => [name, name.charAt(0).toUpperCase() + name.slice(1)]),
  ],
  tools: { shell: ['bash'], write: ['create', 'edit', 'apply_patch'], other: [...BORROWED_TOOL_NAMES.keys()] },
  matches: (matcher, tool) =>
    matchesWhole(matcher, tool) || matchesWhole(matcher, BORROWED_TOOL_NAMES.get(tool) ?? tool),
  verdictOf,
  misfitOf,
  howToRefuse: 'To refuse, a preToolUse hook prints {"permissionDecision":"deny","permissionDecisionReason":"…"}.',
  surroundingsOf({ workingFolder = '.' }, machine) {
    const root = projectRootOf(machine);
    return {
      cwd: path.resolve(root, workingFolder),
      variables: { COPILOT_PROJECT_DIR: root, CLAUDE_PROJECT_DIR: root },
    };
  },
  shell: 'bash',
  timeoutUnitMs: 1000,
  usualTimeoutMs: 30_000,
  stopLimit: 8,
  folderVaries: false,
  projectFolder: '"$COPILOT_PROJECT_DIR"',
};
