import type { Decision, Hit } from '../model/call.ts';
import type { Control } from '../model/control.ts';
import { uniqueBy } from '../system/values.ts';
import { shortened } from '../system/words.ts';
import type { Gate } from './gate.ts';

/** One control's case against a call. */
export interface Objection extends Hit {
  /** For the agent. */
  message: string;
}

export interface Grounds {
  subject: string;
  /** What the call does, in whole sentences. */
  reason: string;
  /** The gate could not tell, so the remedy is to make the call plain. */
  isDoubt?: boolean;
}

const MOST_TOLD = 3;
const SPELL_IT_OUT = 'Write it so that this can be seen: use literal names, or take it in separate steps.';
const NO_WAY_ROUND = 'Do not look for another way to do it. If the task needs it, tell the user.';

/** Completes a sentence with the scripts and aliases that led somewhere. */
export const byWayOf = (via: readonly string[]): string =>
  via.length === 0 ? '' : ` (through ${shortened(via.join(', then '), 200)})`;

function ruleOf(backs: string): string {
  const [file, ...words] = backs.split('#');
  return words.length === 0 ? `The rule is in ${file}.` : `The rule, from ${file}: "${words.join('#')}".`;
}

export function objection({ showPath }: Gate, control: Control, { subject, reason, isDoubt }: Grounds): Objection {
  const { id, mode, file, line, backs, owner, message } = control;
  const source = `control ${id} (${showPath(file)}:${line})`;
  const instead =
    message ?? (owner === undefined ? NO_WAY_ROUND : `Leave that to ${owner}, and say so when you report.`);
  const lines = [
    mode === 'ask' ? `A person must agree first, by ${source}.` : `Refused by ${source}.`,
    reason,
    isDoubt && SPELL_IT_OUT,
    backs !== undefined && ruleOf(backs),
    isDoubt && message === undefined ? false : instead,
  ];
  return { control: id, mode, subject, message: lines.filter(Boolean).join('\n') };
}

/** The strictest mode decides. */
export function decisionOf(objections: readonly Objection[], notices: readonly string[] = []): Decision {
  const distinct = uniqueBy(objections, ({ control, mode }) => `${mode} ${control}`);
  const verdict = (['deny', 'ask'] as const).find((mode) => distinct.some((one) => one.mode === mode));
  const deciding = distinct.filter(({ mode }) => mode === verdict).slice(0, MOST_TOLD);
  return {
    verdict: verdict ?? 'pass',
    ...(verdict && { control: deciding[0]?.control, message: deciding.map(({ message }) => message).join('\n\n') }),
    ...(notices.length > 0 && { notice: notices.join('\n') }),
    ...(distinct.length > 0 && { hits: distinct.map(({ control, mode, subject }) => ({ control, mode, subject })) }),
  };
}

/** Several decisions on one stop, start or prompt as one, so that the agent gets a single message. */
export function asOne(decisions: readonly Decision[]): Decision {
  const [only = { verdict: 'pass' }, ...others] = decisions;
  if (others.length === 0) return only;
  const refusals = decisions.filter(({ verdict }) => verdict !== 'pass');
  const speaking = refusals.length > 0 ? refusals : decisions;
  const together = (texts: (string | undefined)[], gap: string) => texts.filter(Boolean).join(gap) || undefined;
  const hits = decisions.flatMap((one) => one.hits ?? []);
  return {
    verdict: refusals[0]?.verdict ?? 'pass',
    message: together(
      speaking.map(({ message }) => message),
      '\n\n',
    ),
    notice: together(
      decisions.map(({ notice }) => notice),
      '\n',
    ),
    control: speaking.find(({ control }) => control !== undefined)?.control,
    hits: hits.length > 0 ? hits : undefined,
    failure: together(
      decisions.map(({ failure }) => failure),
      '\n',
    ),
  };
}

/** Text for the agent, less the words that the policy says it must never see. */
export function withoutOffSwitches(decision: Decision, offSwitches: readonly string[] = []): Decision {
  if (decision.message === undefined) return decision;
  return {
    ...decision,
    message: offSwitches.reduce((text, word) => text.replaceAll(word, '[withheld]'), decision.message),
  };
}
