import { type Followed, followedAt } from '../measure/probe/followed.ts';
import type { Survey } from '../stack/survey.ts';
import { type Enforcement, enforcementIn } from './enforced.ts';
import type { KnownRule } from './sent.ts';
import { type Contest, contestsIn } from './wins.ts';

/** The four answers about one rule. None of them stands in for another. */
export interface Answers extends KnownRule {
  conflicts: Contest[];
  enforced: Enforcement;
  /** Newest first. Empty if it was never measured. */
  followed: Followed[];
}

export function answersIn(survey: Survey): (known: KnownRule) => Answers {
  const contestsOf = contestsIn(survey);
  const enforcementOf = enforcementIn(survey, survey.stacks);
  return (known) => {
    const { rule, sent } = known;
    const senders = sent.filter(({ status }) => status !== 'not-sent').map(({ host }) => host);
    return {
      ...known,
      followed: followedAt(survey, rule),
      conflicts: contestsOf(rule),
      enforced: enforcementOf(rule, senders.length > 0 ? senders : undefined),
    };
  };
}
