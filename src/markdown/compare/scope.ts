import type { Rule } from '../../model/rule.ts';
import { concatenated, memoize, once } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { termFor, termsOf, tokensOf } from '../grammar/tokens.ts';
import { AREAS, BROAD_FACETS, DEEDS, FACETS, NOT_CODE } from '../vocabulary/facets.ts';
import { VAGUE } from '../vocabulary/synonyms.ts';
import { entriesOf, rowsOf } from '../vocabulary/table.ts';
import { IDLE_VERBS } from '../vocabulary/verbs.ts';
import { type Claim, isReport } from './claims.ts';

type Scoped = Pick<Claim, 'rule' | 'verb' | 'terms' | 'surroundings'> &
  Partial<Pick<Claim, 'force' | 'scope' | 'given' | 'names' | 'sentence'>>;

/** A sentence of at most this many characters says one thing. */
export const TERSE = 90;

export const termsIn = memoize((phrase: string): readonly string[] =>
  /^[a-z]+$/.test(phrase) ? [termFor(phrase)] : termsOf(tokensOf(phrase)),
);

const termSet = (list: string): Set<string> => new Set(entriesOf(list).flatMap(termsIn));
const facetsIn = (table: string): Set<string>[] => rowsOf(table).map(termSet);

const facets = once(() => {
  const [broad, deeds] = [facetsIn(BROAD_FACETS), facetsIn(DEEDS)];
  return {
    broad,
    deeds,
    areas: termSet(AREAS),
    untelling: new Set([...VAGUE, ...IDLE_VERBS, ...broad.flatMap((facet) => [...facet])]),
    notCode: termSet(NOT_CODE),
    all: [...broad, ...deeds, ...facetsIn(FACETS)],
  };
});

export const isLanguage = (term: string): boolean => facets().broad[0]?.has(term) ?? false;

export const isArea = (term: string): boolean => facets().areas.has(term);

/** The terms that narrow a rule. */
export const telling = (terms: readonly string[]): string[] => terms.filter((term) => !facets().untelling.has(term));

/** A rule about the first term of a row also covers the others. */
const KINDS = new Map<string, readonly string[]>(
  Object.entries({
    commit: ['commit-message', 'commit-subject', 'commit-body'],
    'commit-message': ['commit-subject', 'commit-body', 'commit'],
    pr: ['pr-title', 'pr-description'],
    push: ['force-push'],
    comment: ['todo'],
    bug: ['bugfix'],
    fix: ['bugfix'],
    bugfix: ['bug'],
    dependency: ['packag', 'librari'],
    error: ['exception'],
    exception: ['error'],
    edit: ['update', 'rewrite', 'upgrade'],
    file: ['filename'],
    function: ['method'],
    'feature-flag': ['flag'],
    hook: ['git-hook'],
    'git-hook': ['hook'],
    emoji: ['gitmoji'],
    database: ['schema'],
    ask: ['question'],
    question: ['ask'],
  }),
);

export const kindsOf = (term: string): readonly string[] => [term, ...(KINDS.get(term) ?? [])];

export const holds = (terms: readonly string[], term: string): boolean =>
  terms.includes(term) || (KINDS.get(term)?.some((kind) => terms.includes(kind)) ?? false);

export const within = (some: readonly string[], all: readonly string[]): boolean =>
  some.every((term) => holds(all, term));

/** Whether `claim`, or the text around it, uses all of `terms`. */
export const mentions = (claim: Scoped, terms: readonly string[]): boolean =>
  terms.every((term) => holds(claim.terms, term) || claim.surroundings.some((near) => holds(near, term)));

/** It is written for one folder, or for the files that its patterns match. */
export const isLocal = ({ layer, appliesTo }: Rule): boolean => layer === 'nested' || appliesTo !== undefined;

/** The members of a facet that the nearest words name. */
function membersFor(claim: Scoped, facet: Set<string>, ignored: readonly string[]): string[] {
  for (const terms of facets().deeds.includes(facet) ? [[claim.verb ?? '']] : [claim.terms, ...claim.surroundings]) {
    const members = terms.filter((term) => facet.has(term) && !ignored.includes(term));
    if (members.length > 0) return members;
  }
  return [];
}

const facetsWith = memoize((term: string) => facets().all.filter((facet) => facet.has(term)));

/** The facets of which it names a member. Most rules name none. */
const facetsOf = weakMemo(({ verb = '', terms, surroundings }: Scoped): Set<string>[] => {
  return concatenated(concatenated([[verb], terms, ...surroundings]).map(facetsWith));
});

const areasAbove = weakMemo(({ surroundings }: Scoped): string[] => concatenated(surroundings.slice(1)).filter(isArea));

/** A rule under "Frontend" is not about a migration, nor about Python unless it says so. */
function areInOtherAreas(a: Scoped, b: Scoped): boolean {
  if (areasAbove(a).length + areasAbove(b).length === 0) return false;
  const [ours = [], theirs = []] = [a, b].map((claim) =>
    areasAbove(claim).length > 0 ? areasAbove(claim) : claim.terms.filter((term) => isArea(term) || isLanguage(term)),
  );
  const meets = (claim: Scoped, terms: string[]): boolean => terms.some((term) => mentions(claim, [term]));
  return ours.length > 0 && theirs.length > 0 && !meets(b, ours) && !meets(a, theirs);
}

/** Prepositions leave no term, yet "across packages" and "inside a package" are different places. */
const reachOf = ({ sentence = '' }: Scoped): number =>
  Number(/\b(?:across|between)\b/i.test(sentence)) - Number(/\b(?:inside|within)\b/i.test(sentence));

const isAboutCode = ({ scope = [] }: Scoped): boolean => scope.includes('code') || scope.includes('source');

/** A rule for "code" does not reach a reply or a commit, nor a place that nothing shows to be code. */
function isOutsideCode(claim: Scoped, other: Scoped): boolean {
  if (!isAboutCode(other) || isAboutCode(claim)) return false;
  const { scope = [], given = [], names = [] } = claim;
  const ground = scope.filter((term) => !other.terms.includes(term));
  if (ground.some((term) => facets().notCode.has(term))) return true;
  const places = telling(ground).filter((term) => !given.includes(term));
  return (
    other.force === 'forbid' &&
    other.names?.length === 0 &&
    places.length > 0 &&
    !scope.some((term) => isArea(term) || isLanguage(term) || names.includes(term))
  );
}

/**
 * Whether two rules are about different things: Python and Go, unit tests and browser tests. A folder's own file is
 * about that folder, so it meets a wider rule for one language or area only if it names the same. Within
 * one file, a rule that goes into detail is taken to be drawing a distinction.
 */
export function areApart(a: Scoped, b: Scoped, ignored: readonly string[] = []): boolean {
  if (shareAuthor(a, b) && Math.max(a.rule.text.length, b.rule.text.length) > TERSE) return true;
  if (isOutsideCode(a, b) || isOutsideCode(b, a)) return true;
  if (areInOtherAreas(a, b) || reachOf(a) * reachOf(b) < 0) return true;
  return [...new Set([...facetsOf(a), ...facetsOf(b)])].some((facet) => {
    const [ours, theirs] = [membersFor(a, facet, ignored), membersFor(b, facet, ignored)];
    if (ours.length > 0 && theirs.length > 0) return !ours.some((member) => theirs.includes(member));
    if (ours.length === theirs.length || facet.has('new') || facets().deeds.includes(facet)) return false;
    const silent = ours.length === 0 ? a : b;
    return isLocal(silent.rule) || a.rule.file === b.rule.file;
  });
}

/** One author seldom contradicts themself: within a file, the narrower rule is an exception to the wider. */
export const shareAuthor = (a: Scoped, b: Scoped): boolean => a.rule.file === b.rule.file;

/** Whether a rule reaches another that is for something more particular. */
function takesIn(wide: Claim, narrow: Claim, purpose: readonly string[]): boolean {
  const subject = purpose.filter((term) => narrow.given.includes(term));
  // "Double quotes when the string interpolates" is an exception, unless the other rule says "always".
  if (
    !wide.absolute &&
    !mentions(
      wide,
      purpose.filter((term) => narrow.condition.includes(term)),
    )
  )
    return false;
  if (mentions(wide, subject)) return true;
  // A rule for Terraform says nothing of "Kubernetes names".
  return !isReport(narrow) && mentions(narrow, wide.scope.filter(isLanguage));
}

/** Whether two rules that set a value set it for the same thing, given the terms that say what each is for. */
export function areForTheSame(a: Claim, ours: readonly string[], b: Claim, theirs: readonly string[]): boolean {
  if (shareAuthor(a, b)) {
    const sameSetting = String([a.rule.headings, a.rule.leadIns]) === String([b.rule.headings, b.rule.leadIns]);
    return (
      within(ours, theirs) &&
      within(theirs, ours) &&
      (sameSetting || a.rule.leadIns.length + b.rule.leadIns.length === 0)
    );
  }
  if (mentions(b, ours) && mentions(a, theirs)) return true;
  return (mentions(b, ours) && takesIn(a, b, theirs)) || (mentions(a, theirs) && takesIn(b, a, ours));
}
