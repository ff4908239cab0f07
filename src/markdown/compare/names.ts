import type { Rule } from '../../model/rule.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { picksOf } from './choices.ts';
import { type Claim, claimsOf, type Comparison, isDemand } from './claims.ts';
import { areApart, isArea, isLocal, mentions, shareAuthor, TERSE, telling } from './scope.ts';

/** A rule that gives one value to a role that has room for only one. */
interface Assignment {
  claim: Claim;
  /** How it is assigned, and to what: "start branch". */
  role: string;
  value: readonly string[];
  isName: boolean;
}

const RELATIONS: [string, RegExp][] = [
  ['start', /^(?:start|begin|prefix)$/],
  ['end', /^(?:end|suffix)$/],
  ['place', /^(?:go|live|belong|put|place|record|store|keep|sit|save|write|create)$/],
  ['name', /^name$/],
];
const BASE_BRANCH = /\b(?:from|off|off of|against|targets?|(?<=^base .*|based )on) (?:the )?`([^`\s]+)`/i;

function assignmentOf(claim: Claim): Assignment[] {
  const { verb = '', object, means, scope, names, condition } = claim;
  if (
    !isDemand(claim) ||
    claim.exception ||
    claim.amount ||
    condition.length > 0 ||
    claim.rule.text.split('|').length > 2
  )
    return [];
  if (
    claim.sentence.length > TERSE ||
    claim.rule.text.length > 1.5 * TERSE ||
    claim.soft ||
    (claim.verbless && claim.commands.length > 1)
  )
    return [];
  const base = BASE_BRANCH.exec(claim.sentence) ?? /\bbase branch\b[^`]*`([^`\s]+)`/i.exec(claim.sentence);
  const what = ['pr', 'branch'].find((term) => claim.terms.includes(term));
  if (base?.[1] && what && /^(?:use|branch|base|target|cut)$/.test(claim.action)) {
    const role = telling(claim.terms).filter(
      (term) => !names.includes(term) && term !== claim.action && term !== what && !/^(?:branch|base)$/.test(term),
    );
    return [{ claim, role: ['base', what, ...role].join(' '), value: [base[1]], isName: true }];
  }
  // "Prefix branches with `feat/`" and "branches are named `feature/<topic>`" both say how the name starts.
  const prefix =
    what === 'branch' && /^(?:prefix|name|start|begin)$/.test(verb)
      ? /`(\w+\/)[^`]*`/.exec(claim.sentence)?.[1]
      : undefined;
  if (prefix && claim.commands.length === 1) {
    const role = telling(claim.terms).filter((term) => !names.includes(term) && term !== 'prefix');
    return [{ claim, role: ['start', ...new Set(role.sort())].join(' '), value: [prefix], isName: true }];
  }
  const goesThrough = verb === 'go' && means.length > 0;
  const isWrittenWith =
    /^(?:write|create)$/.test(verb) && !scope.some((term) => names.includes(term) && term.includes('/'));
  const relation =
    goesThrough || isWrittenWith ? 'tool' : (RELATIONS.find(([, verbs]) => verbs.test(verb))?.[0] ?? 'tool');
  const named = telling(claim.terms).filter((term) => names.includes(term));
  const isAffix = relation === 'start' || relation === 'end';
  const value = isAffix && means.length > 0 ? means : named;
  if (value.length === 0 || claim.commands.some((command) => command.includes(' '))) return [];
  if (relation === 'tool') {
    // "Use X for R", "R: X" and "R with X" assign. "Add X to R" and "run X" leave room for more.
    const isPicked = /^(?:use|call|)$/.test(verb) ? object : [...means, ...(verb === 'set' ? scope : [])];
    const isWhole = telling(isPicked).length > 0 && telling(isPicked).every((term) => value.includes(term));
    if (
      !isWhole ||
      value.some((term) => term.includes('/') && !term.startsWith('@')) ||
      /\b(?:needs?|requires?)\b/i.test(claim.sentence)
    )
      return [];
  } else if (relation === 'place' && !value.every((term) => scope.includes(term))) return [];
  const role = telling(claim.terms).filter(
    (term) =>
      !value.includes(term) &&
      (relation === 'tool' || term !== claim.action) &&
      term !== 'directory' &&
      term !== 'root',
  );
  // An area has room for many tools: "use SQLite in tests".
  if (
    role.length === 0 ||
    (relation === 'tool' && role.every(isArea) && !role.every((term) => claim.given.includes(term)))
  )
    return [];
  return [{ claim, role: [relation, ...new Set(role.sort())].join(' '), value, isName: named.length > 0 }];
}

const assignmentsIn = weakMemo((rule: Rule) => claimsOf(rule).flatMap(assignmentOf));

const bare = (term: string): string => term.replace(/^[./*]+|\*+$/g, '');

const isFileName = (value: readonly string[]): boolean => value.some((term) => /^\.|\*/.test(term));

const overlap = (a: readonly string[], b: readonly string[]): boolean =>
  a.some((ours) => b.some((theirs) => bare(ours).includes(bare(theirs)) || bare(theirs).includes(bare(ours))));

/** Two rules name different things for the very same role, whether or not the vocabulary knows them. */
export const NAME: Comparison<Assignment> = {
  itemsOf: assignmentsIn,
  filedUnder: ({ role }) => [role],
  looksFor: ({ role }) => [[role]],
  compare(a, b) {
    if (shareAuthor(a.claim, b.claim) || !(a.isName || b.isName) || areApart(a.claim, b.claim)) return undefined;
    // Each folder has its own entry point and its own place for things.
    if (isLocal(a.claim.rule) || isLocal(b.claim.rule)) return undefined;
    if (isFileName(a.value) !== isFileName(b.value) && a.role.startsWith('tool')) return undefined;
    if (overlap(a.value, b.value) || mentions(a.claim, b.value) || mentions(b.claim, a.value)) return undefined;
    // Known tools that are no rivals, such as pytest and Vitest, work side by side.
    const known = [a, b].filter(({ claim }) => picksOf(claim).length > 0).length;
    if (a.role.startsWith('tool') && known > (a.role.split(' ').length > 2 ? 1 : 0)) return undefined;
    return { kind: 'value', subject: 'which one to use' };
  },
};
