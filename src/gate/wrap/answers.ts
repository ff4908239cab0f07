import type { HookDialect } from '../../hosts/hook-support.ts';
import { endingOf, printedObject } from '../../hosts/hooks/answers.ts';
import type { Hook } from '../../model/hook.ts';
import type { ProcessResult } from '../../system/process.ts';
import { stringAt } from '../../system/values.ts';

/** What a hook answered at a stop, a start or a prompt. */
export interface Answer {
  refuses: boolean;
  forAgent?: string;
  forPerson?: string;
  /** Completes "It …". */
  failure?: string;
}

export function answerIn(result: ProcessResult, { moment }: Hook, { takesPlainContext }: HookDialect): Answer {
  const { status, stdout, stderr } = result;
  const reply = printedObject(stdout);
  const field = (...keys: string[]) => stringAt(reply, ...keys)?.trim() || undefined;
  const forPerson = field('systemMessage') ?? field('stopReason') ?? field('user_message');
  const halts = reply?.['continue'] === false;
  const blocks = /^(?:block|deny)$/.test(field('decision') ?? '') || field('followup_message') !== undefined;
  const reason = (blocks ? (field('reason') ?? field('followup_message')) : undefined) ?? stderr.trim();
  if (moment === 'stop' && !halts && (blocks || status === 2)) return { refuses: true, forAgent: reason, forPerson };
  if (moment === 'prompt' && (halts || blocks || status === 2))
    return { refuses: true, forPerson: reason || forPerson };
  if (status !== 0) return { refuses: false, forPerson, failure: endingOf(result) };
  if (moment === 'stop') return { refuses: false, forPerson };
  const context =
    field('hookSpecificOutput', 'additionalContext') ?? field('additionalContext') ?? field('additional_context');
  return { refuses: false, forPerson, forAgent: reply || !takesPlainContext ? context : stdout.trim() || undefined };
}
