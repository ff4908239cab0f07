import type { Rule } from '../../model/rule.ts';
import { memoize, once } from '../../system/values.ts';
import { termsOf, tokensOf } from '../grammar/tokens.ts';
import { AREAS, BROAD_FACETS, DEEDS, FACETS } from '../vocabulary/facets.ts';
import { VAGUE } from '../vocabulary/synonyms.ts';
import { entriesOf, rowsOf } from '../vocabulary/table.ts';
import { IDLE_VERBS } from '../vocabulary/verbs.ts';
import type { Claim } from './claims.ts';

type Scoped = Pick<Claim, 'rule' | 'verb' | 'terms' | 'surroundings'>;

/** A sentence of at most this many characters says one thing. */
export const TERSE = 90;

export const termsIn = memoize((phrase: string): readonly string[] => termsOf(tokensOf(phrase)));

const facetsIn = (table: string): Set<string>[] => rowsOf(table).map((row) => new Set(entriesOf(row).flatMap(termsIn)));

const facets = once(() => {
  const [broad, deeds] = [facetsIn(BROAD_FACETS), facetsIn(DEEDS)];
  return { broad, deeds, areas: facetsIn(AREAS), all: [...broad, ...deeds, ...facetsIn(FACETS)] };
});

export const isLanguage = (term: string): boolean => facets().broad[0]?.has(term) ?? false;

/** The terms that narrow a rule. */
export const telling = (terms: readonly string[]): string[] =>
  terms.filter((term) => !VAGUE.has(term) && !IDLE_VERBS.has(term) && !facets().broad.some((facet) => facet.has(term)));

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
    edit: ['update', 'rewrite'],
    filename: ['file'],
    function: ['method'],
    ask: ['question'],
    question: ['ask'],
  }),
);

export const kindsOf = (term: string): readonly string[] => [term, ...(KINDS.get(term) ?? [])];

export const holds = (terms: readonly string[], term: string): boolean =>
  kindsOf(term).some((kind) => terms.includes(kind));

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

function areInOtherAreas(a: Scoped, b: Scoped, areas: Set<string>): boolean {
  const [ours = [], theirs = []] = [a, b].map(({ surroundings }) =>
    surroundings
      .slice(1)
      .flat()
      .filter((term) => areas.has(term)),
  );
  const meets = (claim: Scoped, terms: string[]): boolean => terms.some((term) => mentions(claim, [term]));
  return ours.length > 0 && theirs.length > 0 && !meets(b, ours) && !meets(a, theirs);
}

/**
 * Whether two rules are about different things: Python and Go, unit tests and browser tests. A folder's own file is
 * about that folder, so it meets a wider rule for one language or area only if it names the same. Within
 * one file, a rule that goes into detail is taken to be drawing a distinction.
 */
export function areApart(a: Scoped, b: Scoped, ignored: readonly string[] = []): boolean {
  if (shareAuthor(a, b) && Math.max(a.rule.text.length, b.rule.text.length) > TERSE) return true;
  if (facets().areas.some((areas) => areInOtherAreas(a, b, areas))) return true;
  return facets().all.some((facet) => {
    const [ours, theirs] = [membersFor(a, facet, ignored), membersFor(b, facet, ignored)];
    if (ours.length > 0 && theirs.length > 0) return !ours.some((member) => theirs.includes(member));
    if (ours.length === theirs.length || facet.has('new') || facets().deeds.includes(facet)) return false;
    const silent = ours.length === 0 ? a : b;
    return isLocal(silent.rule) || a.rule.file === b.rule.file;
  });
}

/** One author seldom contradicts themself: within a file, the narrower rule is an exception to the wider. */
export const shareAuthor = (a: Scoped, b: Scoped): boolean => a.rule.file === b.rule.file;

/** Whether two rules that set a value set it for the same thing, given the terms that say what each is for. */
export function areForTheSame(a: Scoped, ours: readonly string[], b: Scoped, theirs: readonly string[]): boolean {
  if (shareAuthor(a, b)) {
    const sameSetting = String([a.rule.headings, a.rule.leadIns]) === String([b.rule.headings, b.rule.leadIns]);
    return (
      within(ours, theirs) &&
      within(theirs, ours) &&
      (sameSetting || a.rule.leadIns.length + b.rule.leadIns.length === 0)
    );
  }
  return mentions(b, ours) || mentions(a, theirs);
}
