import type { Place } from '../model/place.ts';
import type { Clash, Rule } from '../model/rule.ts';
import { rulingOn } from '../policy/order/ruling.ts';
import { clashesOf } from '../stack/clashes.ts';
import type { Survey } from '../stack/survey.ts';
import { groupBy } from '../system/values.ts';
import { ruleKeyOf } from './sent.ts';

/** One rule against another that is sent with it. */
export interface Contest {
  against: Rule;
  kind: Clash['kind'];
  subject: string;
  /** By the declared order. Both texts are sent whatever it says. */
  outcome: 'wins' | 'loses' | 'undecided';
  /** The winner's tier, and the line of the policy that decides. */
  decidedBy?: Place & { tier: string };
  why: string;
}

function contestOf(survey: Survey, own: Rule, against: Rule, { kind, subject }: Clash): Contest {
  const ruling = rulingOn(own, against, survey);
  const facts = { against, kind, subject, why: ruling.why };
  if (ruling.undecided) return { ...facts, outcome: 'undecided' };
  return {
    ...facts,
    outcome: ruling.winner === own ? 'wins' : 'loses',
    decidedBy: { ...ruling.place, tier: ruling.tier.name },
  };
}

export function contestsIn(survey: Survey): (rule: Rule) => Contest[] {
  const keyOf = ruleKeyOf(survey);
  const sides = clashesOf(survey).flatMap((clash) => [
    { own: clash.a, against: clash.b, clash },
    { own: clash.b, against: clash.a, clash },
  ]);
  const byRule = groupBy(sides, ({ own }) => keyOf(own));
  return (rule) =>
    (byRule.get(keyOf(rule)) ?? []).map(({ own, against, clash }) => contestOf(survey, own, against, clash));
}
