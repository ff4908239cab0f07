import type { Clash, Rule } from '../model/rule.ts';
import { type Directive, directivesOf } from './directives.ts';

const bans = (ban: Directive, demand: Directive): boolean =>
  ban.force === 'forbid' &&
  demand.force === 'require' &&
  ban.action === demand.action &&
  ban.object.every((term) => demand.object.includes(term));

/** How two rules clash, if they do. For a waiver, the result's `b` is the one that excuses itself. */
export function clashBetween(a: Rule, b: Rule): Clash | undefined {
  for (const first of directivesOf(a))
    for (const second of directivesOf(b))
      if (bans(first, second) || bans(second, first)) return { kind: 'polarity', a, b, subject: first.action };
  return undefined;
}

/** The clashes inside each group of rules that are sent together. Each pair is reported once. */
export function findClashes(groups: Iterable<readonly Rule[]>): Clash[] {
  const clashes: Clash[] = [];
  const compared = new Map<Rule, Set<Rule>>();
  for (const group of groups) {
    const byAction = new Map<string, Rule[]>();
    for (const rule of group)
      for (const { action } of directivesOf(rule)) {
        const earlier = byAction.get(action) ?? [];
        const seen = compared.get(rule) ?? new Set();
        for (const other of earlier.filter((other) => other !== rule && !seen.has(other))) {
          const clash = clashBetween(other, rule);
          if (clash) clashes.push(clash);
          seen.add(other);
        }
        compared.set(rule, seen);
        byAction.set(action, [...earlier, rule]);
      }
  }
  return clashes;
}
