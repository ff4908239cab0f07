// What the policy and the checks say, once for each context in which they could say something different.
import { answersIn } from '../answers/answers.ts';
import { knownRules, ruleKeyOf } from '../answers/sent.ts';
import { subtractBaseline } from '../checks/baseline.ts';
import { fileLinesOf } from '../checks/file-lines.ts';
import { runChecks } from '../checks/run.ts';
import type { Location } from '../model/finding.ts';
import type { PageData, PageLocation, Verdicts } from '../page/data.ts';
import { activeContexts, contextNames, holdsIn } from '../policy/contexts.ts';
import { injectedSources } from '../policy/injected.ts';
import { exceptionSentence, orderTitle, personalOrderNote, traitsOf } from '../policy/order/chain.ts';
import { type Member, membershipOf } from '../policy/order/members.ts';
import { hostMemories } from '../policy/order/memories.ts';
import { type Survey, surveyOf } from '../stack/survey.ts';
import { maskSecrets } from '../system/secrets.ts';
import { shortened } from '../system/words.ts';
import { type Catalogue, shownPlace } from './catalogue.ts';
import type { Attempt } from './notices.ts';
import { shownFollowed } from './probes.ts';
import { newTable } from './table.ts';

const MOST_EXCERPT = { lines: 6, characters: 600 };

function answersOf(survey: Survey, { originals, ruleIndex }: Catalogue): Verdicts['answers'] {
  const [answer, keyOf] = [answersIn(survey), ruleKeyOf(survey)];
  const deliveries = new Map(knownRules(survey).map(({ rule, sent }) => [keyOf(rule), sent]));
  const answers: Verdicts['answers'] = {};
  for (const [index, rule] of originals.entries()) {
    const { conflicts, enforced, followed } = answer({ rule, sent: deliveries.get(keyOf(rule)) ?? [] });

    if (conflicts.length + enforced.controls.length + followed.length === 0) continue;
    answers[index] = {
      enforced,
      followed: followed.map(shownFollowed),
      conflicts: conflicts.map(({ against, subject, outcome, decidedBy, why }) => ({
        against: ruleIndex(against),
        subject,
        outcome,
        decidedBy: decidedBy && { ...decidedBy, ...shownPlace(survey, decidedBy) },
        why,
      })),
    };
  }
  return answers;
}

function findingsOf(survey: Survey, attempt: Attempt): Pick<Verdicts, 'findings' | 'hidden'> {
  const linesOf = fileLinesOf(survey.machine.fs);
  const quoted = (location: Location): PageLocation => {
    const { file, line, endLine = line } = location;
    const excerpt = linesOf(file)
      .slice(line - 1, Math.min(endLine, line - 1 + MOST_EXCERPT.lines))
      .map((text) => maskSecrets(shortened(text, MOST_EXCERPT.characters)));
    return { ...location, ...shownPlace(survey, location), excerpt };
  };
  const all = attempt('The checks did not run.', () => runChecks(survey)) ?? { findings: [], suppressed: 0 };
  const { findings } = attempt('The baseline is left out.', () => subtractBaseline(survey, all.findings)) ?? all;
  return {
    findings: findings.map((finding) => ({ ...finding, fix: undefined, locations: finding.locations.map(quoted) })),
    hidden: all.suppressed + all.findings.length - findings.length,
  };
}

function chainOf(survey: Survey): Pick<Verdicts, 'orders' | 'orderNote' | 'unranked'> {
  if (!survey.policy.orders?.length) return { orders: [], unranked: [] };
  const sources = survey.views.flatMap((view) => view.sources);
  const { orders, unranked } = membershipOf(survey, sources, hostMemories(survey, survey.stacks));
  const shown = (member: Member) => ({ ...member, file: survey.showPath(member.file) });
  return {
    orderNote: personalOrderNote(orders),
    unranked: unranked.map(shown),
    orders: orders.map((order, index) => ({
      ...shownPlace(survey, order),
      title: orderTitle(index),
      level: order.level,
      exceptions: order.exceptions.map(exceptionSentence),
      tiers: order.tiers.map((tier) => ({
        name: tier.name,
        rank: tier.rank,
        active: tier.active,
        traits: traitsOf(tier),
        from: tier.sources.map(({ written }) => written),
        atRunTime: tier.sources.every(({ kind }) => kind === 'run-time'),
        members: tier.members.map(shown),
      })),
    })),
  };
}

/** The first context is the one that holds now, which may be several at once. */
export function verdictsOf(
  survey: Survey,
  catalogue: Catalogue,
  isDraft: boolean,
  attempt: Attempt,
): Pick<PageData, 'contexts' | 'verdicts'> {
  const { policy, machine } = survey;
  const conditional = [...policy.controls, ...(policy.orders ?? []).flatMap(({ tiers }) => tiers)];
  const verdicts = newTable<Verdicts>();
  const indexOf = (contexts: string[]) =>
    verdicts.indexOf(conditional.map((part) => holdsIn(part, contexts)).join(), () => {
      const injected = catalogue.sourceList(injectedSources(policy, machine, contexts));
      if (isDraft) return { injected, answers: {}, findings: [], hidden: 0, orders: [], unranked: [] };
      const there = contexts === survey.contexts ? survey : surveyOf({ ...survey, contexts });
      return { injected, answers: answersOf(there, catalogue), ...findingsOf(there, attempt), ...chainOf(there) };
    });
  const previews = contextNames(policy).map((name) => ({
    name,
    active: activeContexts(policy, machine, { chosen: name }),
  }));
  const present = previews.find(({ active }) => String(active) === String(survey.contexts));
  const contexts = [
    { name: present?.name ?? survey.contexts.join(' + '), active: survey.contexts },
    ...previews.filter((preview) => preview !== present),
  ].map(({ name, active }) => ({ name, verdicts: indexOf(active) }));
  return { contexts, verdicts: verdicts.items };
}
