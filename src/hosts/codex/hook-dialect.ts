import type { Hook } from '../../model/hook.ts';
import type { ProcessResult } from '../../system/process.ts';
import { isRecord, stringAt } from '../../system/values.ts';
import type { HookDialect, HookVerdict } from '../hook-support.ts';
import { failedOpen, IN_BACKGROUND, printedObject, undecided, verdict } from '../hooks/answers.ts';
import { matchesNamesOrPattern } from '../hooks/matchers.ts';
import { recordAt } from '../json-values.ts';

const KNOWN_FIELDS = 'continue stopReason suppressOutput systemMessage decision reason hookSpecificOutput'.split(' ');

const refusal = (why: string, reason: string | undefined): HookVerdict =>
  reason?.trim() ? verdict('deny', why, reason) : verdict('none', `${why} without a reason, which Codex ignores`);

function verdictOf({ background, event }: Hook, result: ProcessResult): HookVerdict {
  if (background) return IN_BACKGROUND;
  if (result.status === 2) return refusal('exited 2', result.stderr);
  if (result.status !== 0) return failedOpen(result);
  const answer = printedObject(result.stdout) ?? {};
  const unknown = Object.keys(answer).find((key) => !KNOWN_FIELDS.includes(key));
  if (unknown !== undefined) return verdict('none', `printed the unknown key "${unknown}", which voids its answer`);
  if (answer['decision'] === 'block') return refusal('printed a block', stringAt(answer, 'reason'));
  const specific = recordAt(answer, 'hookSpecificOutput');
  const { permissionDecision, updatedInput } = specific['hookEventName'] === event ? specific : {};
  if (permissionDecision === 'deny') return refusal('printed a deny', stringAt(specific, 'permissionDecisionReason'));
  if (permissionDecision !== 'allow' || !isRecord(updatedInput)) return undecided(result);
  return { ...verdict('allow', 'rewrote the call'), rewritten: updatedInput };
}

export const dialect: HookDialect = {
  events: `PreToolUse PostToolUse PermissionRequest UserPromptSubmit SessionStart SessionEnd Stop PreCompact
    PostCompact SubagentStart SubagentStop Interrupt`.split(/\s+/),
  tools: { shell: ['Bash'], write: ['apply_patch'], other: ['view_image', 'update_plan', 'spawn_agent'] },
  matches: (matcher, tool) =>
    (tool === 'apply_patch' ? [tool, 'Edit', 'Write'] : [tool]).some((name) =>
      matchesNamesOrPattern(matcher ?? '', name, /^[\w|]+$/),
    ),
  verdictOf,
  howToRefuse: 'To refuse, a PreToolUse hook prints its reason to stderr and exits 2; without a reason, the call runs.',
  surroundingsOf: (_, { cwd }) => ({ cwd, variables: {} }),
  shell: 'bash',
  takesPlainContext: true,
  timeoutUnitMs: 1000,
  usualTimeoutMs: 600_000,
  folderVaries: true,
  projectFolder: '"$(git rev-parse --show-toplevel)"',
};
