import { createHash } from 'node:crypto';
import { keep, recall } from '../../gate/content/kept.ts';
import { type Machine, statePath } from '../../system/machine.ts';
import { stringAt } from '../../system/values.ts';
import type { Candidate } from './candidates.ts';
import { isVerdict, type Judgement, questionAbout } from './question.ts';

/** Named by the question, so that a change to either rule, or to how we ask, is asked about afresh. */
const fileFor = (machine: Machine, candidate: Candidate): string | undefined =>
  statePath(
    machine,
    'deep',
    `${createHash('sha256')
      .update(questionAbout([candidate]))
      .digest('hex')}.json`,
  );

export function recallJudgement(machine: Machine, candidate: Candidate): Judgement | undefined {
  const file = fileFor(machine, candidate);
  const record = file === undefined ? undefined : recall(machine, file);
  const verdict = record?.['verdict'];
  return isVerdict(verdict) ? { verdict, reason: stringAt(record, 'reason') ?? '' } : undefined;
}

/** Without a home folder nothing is kept. */
export function keepJudgement(machine: Machine, candidate: Candidate, judgement: Judgement): void {
  const file = fileFor(machine, candidate);
  if (file !== undefined) keep(file, judgement);
}
