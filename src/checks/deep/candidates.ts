import type { Host } from '../../hosts/host.ts';
import { topicsOf } from '../../markdown/compare/topics.ts';
import type { Rule } from '../../model/rule.ts';
import { clashesOf, distinctRules, distinctViews, pairKey } from '../../stack/clashes.ts';
import type { Survey } from '../../stack/survey.ts';
import { groupBy } from '../../system/values.ts';

/** Two rules that are sent together and share a subject, on which the offline pass abstained. */
export interface Candidate {
  a: Rule;
  b: Rule;
  hosts: Host[];
}

/** A word in more rules than this says little about any two of them. */
const COMMONEST = 12;
/** Rules of one file were written together, so they clash less often. */
const SAME_FILE_WEIGHT = 0.4;

/** For each pair of rules with a rare word in common, how much they have in common. */
function* likenesses(rules: readonly Rule[]): Iterable<[Rule, Rule, number]> {
  const uses = rules.flatMap((rule) => topicsOf(rule).map((topic) => ({ rule, topic })));
  const byTopic = groupBy(uses, ({ topic }) => topic);
  for (const rule of rules) {
    const shared = new Map<Rule, number>();
    for (const topic of topicsOf(rule)) {
      const users = byTopic.get(topic) ?? [];
      if (users.length > COMMONEST) continue;
      for (const { rule: other } of users.slice(
        0,
        users.findIndex((use) => use.rule === rule),
      ))
        shared.set(other, (shared.get(other) ?? 0) + 1 / Math.log2(users.length));
    }
    for (const [other, weight] of shared) {
      const size = Math.sqrt(topicsOf(rule).length * topicsOf(other).length);
      yield [other, rule, (weight / size) * (other.file === rule.file ? SAME_FILE_WEIGHT : 1)];
    }
  }
}

/** The likeliest first. */
export function candidatesOf(survey: Survey): Candidate[] {
  const settled = new Set(clashesOf(survey).map(({ a, b }) => pairKey(survey.root, [a, b])));
  const found = new Map<string, Candidate & { score: number }>();
  for (const view of distinctViews(survey.views))
    for (const [a, b, score] of likenesses(distinctRules(view))) {
      const key = pairKey(survey.root, [a, b]);
      if (settled.has(key) || a.leadIns.includes(b.text) || b.leadIns.includes(a.text)) continue;
      const candidate = found.get(key) ?? { a, b, score, hosts: [] };
      if (!candidate.hosts.includes(view.host)) candidate.hosts.push(view.host);
      found.set(key, candidate);
    }
  return [...found.values()].sort((first, second) => second.score - first.score);
}
