import type { Hook } from '../../model/hook.ts';
import type { ProcessResult } from '../../system/process.ts';
import { isRecord, stringAt, valueAt } from '../../system/values.ts';
import type { HookVerdict } from '../hook-support.ts';
import { endingOf, failedOpen, IN_BACKGROUND, printedObject, undecided, verdict } from '../hooks/answers.ts';
import { recordAt } from '../json-values.ts';

type Answer = Record<string, unknown>;
type Fields = Record<string, (value: unknown) => boolean>;

const isText = (value: unknown) => typeof value === 'string';
const isFlag = (value: unknown) => typeof value === 'boolean';

const FIELDS: Fields = {
  continue: isFlag,
  suppressOutput: isFlag,
  stopReason: isText,
  reason: isText,
  systemMessage: isText,
  decision: (value) => value === 'approve' || value === 'block',
  hookSpecificOutput: (value) => stringAt(value, 'hookEventName') !== undefined,
};

const SPECIFIC_FIELDS: Fields = {
  permissionDecision: (value) => ['allow', 'deny', 'ask', 'defer'].some((known) => known === value),
  permissionDecisionReason: isText,
  additionalContext: isText,
  updatedInput: isRecord,
};

const invalidField = (answer: Answer, fields: Fields): string | undefined =>
  Object.entries(fields).find(([key, fits]) => key in answer && !fits(answer[key]))?.[0];

/** One invalid field voids the whole answer. Completes "It …". */
function flawIn(answer: Answer): string | undefined {
  const specific = recordAt(answer, 'hookSpecificOutput');
  const field = invalidField(answer, FIELDS) ?? invalidField(specific, SPECIFIC_FIELDS);
  if (field === 'hookSpecificOutput') return 'printed "hookSpecificOutput" without "hookEventName"';
  if (field === undefined) return undefined;
  return `printed "${field}": ${JSON.stringify(field in FIELDS ? answer[field] : specific[field])}, which is not valid`;
}

function decisionIn(answer: Answer, { event }: Hook): HookVerdict | undefined {
  const specific = recordAt(answer, 'hookSpecificOutput');
  const own = specific['hookEventName'] === event ? specific : {};
  // Each event has its own field, and ignores the other's.
  const fields: Answer = {
    PreToolUse: own['permissionDecision'],
    PermissionRequest: valueAt(own, 'decision', 'behavior'),
  };
  const decision = fields[event];
  const said = stringAt(own, 'permissionDecisionReason') ?? stringAt(answer, 'reason');
  if (answer['decision'] === 'block') return verdict('deny', 'printed a block', said);
  if (decision === 'deny') return verdict('deny', 'printed a deny', said);
  if (decision === 'defer') return verdict('deny', 'deferred the call, which ends a headless run', said);
  if (decision === 'ask') return verdict('ask', 'asked for approval', said);
  if (event === 'UserPromptSubmit' && answer['continue'] === false) {
    return verdict('deny', 'ended the session', stringAt(answer, 'stopReason'));
  }
  const rewritten = own['updatedInput'];
  const isAllowed = decision === 'allow' || (answer['decision'] === 'approve' && event === 'PreToolUse');
  if (isRecord(rewritten)) return { ...verdict(isAllowed ? 'allow' : 'none', 'rewrote the call', said), rewritten };
  return isAllowed ? verdict('allow', 'allowed the call', said) : undefined;
}

function failure(hook: Hook, why: string, said: string): HookVerdict {
  if (hook.failsClosed) return verdict('deny', `${why}, and has "onFailure": "block"`, said);
  return verdict('none', `${why}, so the host ignores its answer`, said);
}

function flawOfOutput(stdout: string, { event }: Hook): string | undefined {
  const answer = printedObject(stdout);
  const text = stdout.trim();
  // Anything else that fails to parse counts as plain text, and so as success.
  if (!answer) return text.startsWith('{') && text.endsWith('}') ? 'printed invalid JSON' : undefined;
  const named = stringAt(answer, 'hookSpecificOutput', 'hookEventName') ?? event;
  return flawIn(answer) ?? (named === event ? undefined : `answered for ${named}, not ${event}`);
}

/** What the host makes of a PreToolUse, PermissionRequest or UserPromptSubmit hook's answer. */
export function verdictOf(hook: Hook, result: ProcessResult): HookVerdict {
  const { ending, status, stdout, stderr } = result;
  if (hook.background || printedObject(stdout.split('\n', 1)[0] ?? '')?.['async'] === true) return IN_BACKGROUND;
  const answer = ending === 'timed-out' ? undefined : printedObject(stdout);
  const decided = answer && flawIn(answer) === undefined ? decisionIn(answer, hook) : undefined;
  if (decided?.effect === 'deny') return decided;
  if (status === 2) return verdict('deny', 'exited 2', stderr);
  if (status !== 0 && hook.failsClosed) return failure(hook, endingOf(result), stderr);
  if (decided) return decided;
  if (status !== 0) return failedOpen(result);
  const flaw = flawOfOutput(stdout, hook);
  return flaw === undefined ? undecided(result) : failure(hook, flaw, '');
}
