import { isBehindGate } from '../checks/messages/behind-gate.ts';
import { contextsFor, hookMessageRules } from '../messages/survey.ts';
import type { Place } from '../model/place.ts';
import type { Clash, Rule } from '../model/rule.ts';
import { type Party, rulingOn } from '../policy/order/ruling.ts';
import { clashesOf } from '../stack/clashes.ts';
import type { Survey } from '../stack/survey.ts';
import { groupBy } from '../system/values.ts';
import { listed } from '../system/words.ts';
import { ruleKeyOf } from './sent.ts';

/** One rule against another that is sent with it. */
export interface Contest {
  against: Rule;
  /** Set if that is a hook's message: the hook's event. */
  saidByHook?: string;
  kind: Clash['kind'];
  subject: string;
  /** By the declared order. Both texts are sent whatever it says. */
  outcome: 'wins' | 'loses' | 'undecided';
  /** The winner's tier, and the line of the policy that decides. */
  decidedBy?: Place & { tier: string };
  /** The loser's tier, where the ranks alone decide, and in the present context. */
  outranked?: string;
  why: string;
  /** The hook is behind the gate, which takes its demand out before the agent sees it. */
  isWithheld?: boolean;
}

interface Side {
  rule: Rule;
  saidByHook?: string;
}

type Pairing = Pick<Clash, 'kind' | 'subject'> & {
  own: Side;
  other: Side;
  contexts?: readonly string[];
  isWrapped?: boolean;
};

function contestOf(
  survey: Survey,
  { own, other, kind, subject, contexts = survey.contexts, isWrapped }: Pairing,
): Contest {
  const partyOf = ({ rule, saidByHook }: Side): Party => (saidByHook === undefined ? rule : 'hook-message');
  const { policy, machine } = survey;
  const ruling = rulingOn(partyOf(own), partyOf(other), { policy, machine, contexts });
  const why = contexts === survey.contexts ? ruling.why : `in the context ${listed(contexts, 'or')}: ${ruling.why}`;
  const isWithheld = isWrapped && (ruling.undecided || ruling.winner !== 'hook-message');
  const facts = { against: other.rule, saidByHook: other.saidByHook, kind, subject, why, isWithheld };
  if (ruling.undecided) return { ...facts, outcome: 'undecided' };
  return {
    ...facts,
    outcome: ruling.winner === partyOf(own) ? 'wins' : 'loses',
    decidedBy: { ...ruling.place, tier: ruling.tier.name },
    outranked: ruling.by === 'rank' && contexts === survey.contexts ? ruling.loserTier?.name : undefined,
  };
}

export function contestsIn(survey: Survey): (rule: Rule) => Contest[] {
  const keyOf = ruleKeyOf(survey);
  const ofRules = clashesOf(survey).map(({ a, b, kind, subject }): Pairing => ({
    own: { rule: a },
    other: { rule: b },
    kind,
    subject,
  }));
  const ofHooks = hookMessageRules(survey).flatMap(({ rule, hook, hosts, conflictsWith }) =>
    conflictsWith.map((ban): Pairing => ({
      own: { rule: ban.rule },
      other: { rule, saidByHook: hook.event },
      kind: 'polarity',
      subject: 'what the hook demands',
      contexts: contextsFor(survey, ban),
      isWrapped: hosts.every((host) => isBehindGate(survey, { host, hook })),
    })),
  );
  const bothWays = [...ofRules, ...ofHooks].flatMap((pairing) => [
    pairing,
    { ...pairing, own: pairing.other, other: pairing.own },
  ]);
  const byRule = groupBy(bothWays, ({ own }) => keyOf(own.rule));
  return (rule) => (byRule.get(keyOf(rule)) ?? []).map((pairing) => contestOf(survey, pairing));
}
