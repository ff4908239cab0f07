import type { Rule } from '../../../model/rule.ts';
import { areRivals, picksOf } from '../choices.ts';
import { claimsOf, type Verdict } from '../claims.ts';
import { telling } from '../scope.ts';
import { linksFrom } from './links.ts';
import { mentionsOf } from './mentions.ts';

const MOST_SUBJECT_WORDS = 3;

const linkedIn = (rule: Rule, other: Rule) => {
  const links = linksFrom(rule, other);
  return mentionsOf(rule).filter(({ governor }, at) => governor !== 'title' && links[at]?.to.length);
};

/** It allows, or lets go, something that the other rule speaks of, and bans nothing. */
function excuses(rule: Rule, other: Rule): boolean {
  const isLenient = (force: string): boolean => /^(?:permit|exempt|may|neednot|fine|optional)\b/.test(force);
  const linked = linkedIn(rule, other);
  return (
    linked.some(({ governor, parts }) => isLenient(governor) || parts.some(isLenient)) &&
    !claimsOf(rule).some(({ force }) => force === 'forbid')
  );
}

const isAgainstAnything = (rule: Rule): boolean =>
  claimsOf(rule).some(({ force, contrasts }) => force === 'forbid' && !contrasts);

const allPicksOf = (rule: Rule) => claimsOf(rule).flatMap(picksOf);

function subjectOf(a: Rule, b: Rule): string {
  const rival = allPicksOf(a).find((ours) => allPicksOf(b).some((theirs) => areRivals(ours, theirs)));
  const words = linkedIn(a, b)
    .filter(({ token: { term = '', value } }) => value === undefined && telling([term]).length > 0)
    .map(({ token: { span, text } }) => (span ? `\`${span}\`` : text));
  return rival?.family.subject ?? [...new Set(words)].slice(0, MOST_SUBJECT_WORDS).join(', ');
}

/** Names the clash of two rules. The score says only that there is one. */
export function verdictOn(seeker: Rule, found: Rule): Verdict {
  const subject = subjectOf(seeker, found);
  if (excuses(seeker, found)) return { kind: 'waiver', subject, excuses: 'seeker' };
  if (excuses(found, seeker)) return { kind: 'waiver', subject };
  return { kind: [seeker, found].some(isAgainstAnything) ? 'polarity' : 'value', subject };
}
