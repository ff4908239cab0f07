import type { Survey } from '../stack/survey.ts';
import { type Enforcement, enforcementIn } from './enforced.ts';
import type { KnownRule } from './sent.ts';
import { type Contest, contestsIn } from './wins.ts';

/** The four answers about one rule. None of them stands in for another. */
export interface Answers extends KnownRule {
  conflicts: Contest[];
  enforced: Enforcement;
}

export function answersIn(survey: Survey): (known: KnownRule) => Answers {
  const contestsOf = contestsIn(survey);
  const enforcementOf = enforcementIn(survey, survey.stacks);
  return ({ rule, sent }) => {
    const senders = sent.filter(({ status }) => status !== 'not-sent').map(({ host }) => host);
    return {
      rule,
      sent,
      conflicts: contestsOf(rule),
      enforced: enforcementOf(rule, senders.length > 0 ? senders : undefined),
    };
  };
}
