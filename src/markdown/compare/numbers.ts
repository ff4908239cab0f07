import type { Amount } from '../../model/directive.ts';
import type { Rule } from '../../model/rule.ts';
import { VAGUE } from '../vocabulary/synonyms.ts';
import { type Claim, claimsOf, type Comparison, isBuried } from './claims.ts';
import { areApart, areForTheSame, TERSE, telling, termsIn } from './scope.ts';

interface Quantity extends Amount {
  claim: Claim;
  /** What is measured. */
  of: string[];
}

/** For a unit: what it measures when a rule does not say, and the words that say no more than that. */
const USUAL = new Map(
  Object.entries({
    space: { subject: 'indentation', words: 'indent level width tab' },
    character: { subject: 'line length', words: 'line-length line wrap break format' },
  }),
);
const MEASURING =
  'length long size total number count split break run aim target threshold deep wide version gate factor default fall fill positional let';
const UNIT_OF = new Map(
  Object.entries({ 'line-length': 'character', indent: 'space', coverage: 'percent', wrap: 'character' }),
);

const ROUGHLY = /(?:\b(?:about|around|roughly|approximately) |~)\d/i;

/** What a number with no unit is a value of: the "pool" of "set the pool size to 10" and of "pool size: 10". */
function countedIn(terms: readonly string[]): string | undefined {
  const named = terms.filter((term) => !termsIn(MEASURING).includes(term));
  const at = named.findIndex((term) => /^\d/.test(term));
  return named[at - 1] ?? named.slice(at + 1).findLast((term) => !VAGUE.has(term));
}

const quantitiesIn = (rule: Rule): Quantity[] =>
  claimsOf(rule).flatMap((claim): Quantity[] => {
    const { amount, terms, exception } = claim;
    if (!amount || exception || isBuried(claim)) return [];
    const isExact = amount.low === amount.high;
    // "The suite takes 50 minutes" measures, and "about 200 lines" sets no bound.
    const measures =
      claim.force === 'state' && /^(?:take|sit|run|have|come)$/.test(claim.verb ?? '') && amount.unit !== '';
    if (isExact && (measures || ROUGHLY.test(claim.sentence))) return [];
    const words = telling(terms).filter((term) => !/^\d/.test(term));
    // "Retry five times" counts retries.
    const unit =
      (amount.unit === 'time' && claim.action === 'retry' ? 'retry' : amount.unit) ||
      words.map((term) => UNIT_OF.get(term)).find(Boolean) ||
      (claim.sentence.length <= TERSE && countedIn(terms));
    // "One space after a comma" is no indentation.
    if (!unit || (unit === 'space' && /\b(?:after|before|around|between)\b/i.test(claim.sentence))) return [];
    const neutral = [...termsIn(MEASURING), ...(USUAL.get(unit)?.words.split(' ') ?? []), unit];
    const isUnit = (term: string): boolean =>
      unit === 'second-unit' && /^(?:millisecond|minute|hour|dai|week)$/.test(term);
    const of = words.filter((term) => !neutral.includes(term) && !isUnit(term));
    if (of.length === 0 && unit === 'line' && terms.includes('file')) of.push('file');
    // A demand for 80% coverage is not harmed by more.
    const isFloor = isExact && claim.force !== 'permit' && terms.includes('coverage');
    return [{ unit, low: amount.low, high: isFloor ? Infinity : amount.high, claim, of }];
  });

export const areDisjoint = (a: Amount, b: Amount): boolean => a.low > b.high || b.low > a.high;

/** Two rules accept no value in common. Two caps do: what keeps to the lower keeps to both. */
export const NUMBER: Comparison<Quantity> = {
  itemsOf: quantitiesIn,
  filedUnder: ({ unit, of }) => [unit, ...of.map((term) => `${unit} ${term}`)],
  looksFor: ({ unit, of }) => [[unit, ...of.slice(0, 1).map((term) => `${unit} ${term}`)]],
  compare(a, b) {
    if (a.unit !== b.unit || !areDisjoint(a, b) || areApart(a.claim, b.claim)) return undefined;
    if (a.claim.force === 'permit' && b.claim.force === 'permit') return undefined;
    // "80 characters" alone is about lines of code, and says nothing of a commit's subject.
    if (
      (a.of.length === 0) !== (b.of.length === 0) &&
      a.unit !== 'space' &&
      /^(?:character|line|file|percent|second-unit)$/.test(a.unit)
    )
      return undefined;
    if (!areForTheSame(a.claim, a.of, b.claim, b.of)) return undefined;
    const usual = a.of.length === 0 || a.unit === 'space' ? USUAL.get(a.unit)?.subject : undefined;
    return { kind: 'number', subject: usual ?? 'a number' };
  },
};
