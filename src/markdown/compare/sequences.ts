import type { Rule } from '../../model/rule.ts';
import { concatenated, memoize } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { readingOf } from '../directives.ts';
import { withoutAsides, withoutBrackets } from '../grammar/clauses.ts';
import { hasMark, isMarked, splitAt, termsOf, textOf, type Token, tokensOf } from '../grammar/tokens.ts';
import { sentencesIn } from '../grammar/words.ts';
import { type Claim, type Comparison, termsAbove } from './claims.ts';
import { areApart, shareAuthor, telling, termsIn } from './scope.ts';

/** One thing that a rule puts before another. */
interface Precedence extends Pick<Claim, 'rule' | 'terms' | 'surroundings'> {
  earlier: string[];
  later: string[];
  /** The step that is ordered, if it is a check that could as well be run on both sides of the other. */
  repeatable?: string;
  fromList: boolean;
}

const ORDERING = /^(?:order|sequence)$/;
const SAME_STEP = new Map(Object.entries({ bugfix: 'implement', fix: 'implement', migration: 'migrate' }));
const LONGEST_STEP = 4;
const MOST_STEPS = 8;
let idle: readonly string[] | undefined;

function stepOf(tokens: readonly Token[]): string[] {
  idle ??= termsIn('run pass passes exist fail succeed order module package apply like see working only');
  // What a step is done with does not say which step it is.
  const [deed = []] = splitAt(tokens, 'with');
  const terms = termsOf(termsOf(deed).length > 1 ? deed : tokens).map((term) => SAME_STEP.get(term) ?? term);
  const named = telling(terms).filter((term) => !idle?.includes(term));
  return named.length === 0 && terms.includes('code') ? ['implement'] : named;
}

function stepsIn(sentence: readonly Token[]): Token[][] {
  const [first = [], second = []] = splitAt(withoutAsides(withoutBrackets(sentence)), 'stop');
  if (hasMark(first, 'first') && hasMark(second, 'next', 'last', 'after') && !hasMark(sentence, 'never', 'no', 'not'))
    return [first, second];
  const colon = first.findIndex(({ mark }) => mark === 'colon');
  // "Before X, not after" says no more than "before X".
  const tokens = first.slice(colon + 1, /^not (?:before|after)$/.test(textOf(first.slice(-2))) ? -2 : undefined);
  // Arrows between pieces of code show a path or a flow of data.
  if (tokens.some(({ span }, at) => span && /^(?:→|->|=>)$/.test(tokens[at + 1]?.text ?? '') && /[./]/.test(span)))
    return [];
  if (hasMark(tokens, 'past', 'rather', 'may', 'neednot', 'unless')) return [];
  const at = tokens.findIndex((token) => isMarked(token, 'before', 'after', 'until'));
  const isBan = hasMark(tokens, 'never', 'no', 'not');
  const isList = hasMark(tokens, 'next') || first.some(({ text }) => ORDERING.test(text));
  if (hasMark(tokens.slice(1), 'first') && !isBan && at !== 0) {
    const steps = splitAt(tokens, 'first', 'next', 'comma', 'last', 'after');
    // "Tests first" leaves the second step unsaid.
    const [only = []] = steps;
    return steps.length === 1 && only.at(-1)?.term === 'test' ? [only, tokensOf('implementation')] : steps;
  }
  if (isMarked(tokens.at(-1), 'last', 'after') && !isBan && (at < 0 || at === tokens.length - 1))
    return splitAt(tokens, 'comma', 'next', ...(hasMark(tokens, 'comma', 'next') ? [] : (['and'] as const))).slice(-2);
  if (isList && !isBan && at <= 0) return splitAt(tokens, 'next', 'comma').slice(at === 0 ? 1 : 0);
  if (at < 0 || (tokens[at]?.mark === 'until' && !isBan)) return [];
  const [sub = [], main = []] =
    at === 0 ? splitAt(tokens, 'comma') : [splitAt(tokens.slice(at), 'comma')[0], tokens.slice(0, at)];
  const mainFirst = tokens[at]?.mark === 'until' ? false : (tokens[at]?.mark === 'before') !== isBan;
  if (isBan && (tokens[at]?.mark === 'after' || hasMark(main, 'be'))) return [];
  return mainFirst ? [main, sub] : [sub, main];
}

function precedences(rule: Rule, steps: readonly Token[][], from: number, repeatable?: string): Precedence[] {
  const named = steps.map(stepOf).filter((terms) => terms.length > 0);
  const found: Precedence[] = [];
  for (const [at, second] of named.slice(0, MOST_STEPS).entries())
    for (const first of named.slice(0, at < Math.min(from, named.length - 1) ? 0 : at)) {
      const earlier = first.filter((term) => !second.includes(term));
      const later = second.filter((term) => !first.includes(term));
      if ([earlier, later].every(({ length }) => length > 0 && length <= LONGEST_STEP))
        found.push({ rule, terms: [], surroundings: termsAbove(rule), earlier, later, repeatable, fromList: from > 0 });
    }
  return found;
}

/** "Deploy first. Migrate afterwards." gives one order in two sentences. */
function joined(sentences: readonly Token[][]): readonly Token[][] {
  const [first = [], second = []] = sentences;
  const continues = hasMark(first, 'first') && !hasMark(first, 'next') && hasMark(second, 'next', 'last', 'after');
  return continues ? [[...first, { text: ';', mark: 'stop' }, ...second], ...sentences.slice(2)] : sentences;
}

/** Each item of a list is asked for again by those that follow it. */
const listedStep = memoize((text: string) => withoutBrackets(tokensOf(sentencesIn(text)[0] ?? '')));

const precedencesIn = weakMemo((rule: Rule): Precedence[] => {
  const { sentences, setting, directives } = readingOf(rule);
  if (setting.illustrates || setting.force === 'forbid') return [];
  const written = joined(sentences).flatMap((tokens) => {
    if (
      !hasMark(tokens, 'before', 'after', 'until', 'next', 'first', 'last') &&
      !tokens.some(({ text }) => ORDERING.test(text))
    )
      return [];
    const isFirm = hasMark(tokens, 'only', 'never', 'first', 'next', 'last');
    const check = directives.find(({ action }) => /^(?:run|check|verify|review|read|pull)$/.test(action));
    return precedences(rule, stepsIn(tokens), 0, isFirm || !check ? undefined : String(check.object));
  });
  if (!rule.earlierSteps) return written;
  const steps = [...rule.earlierSteps, rule.text].map(listedStep);
  return [...written, ...precedences(rule, steps, steps.length - 1)];
});

/** What follows each "for". */
const casesOf = ({ rule }: Precedence): string[] =>
  readingOf(rule).sentences.flatMap((tokens) =>
    tokens.flatMap(({ text }, at) => (text === 'for' ? termsOf(tokens.slice(at + 1, at + 3)) : [])),
  );

const isSameStep = (a: readonly string[], b: readonly string[]): boolean =>
  (a[0] === b[0] && a.length + b.length <= 4) ||
  a.every((term) => b.includes(term)) ||
  b.every((term) => a.includes(term));

/** Two rules put the same two steps in opposite orders. */
export const SEQUENCE: Comparison<Precedence> = {
  itemsOf: precedencesIn,
  filedUnder: ({ earlier, later }) => concatenated(earlier.map((first) => later.map((second) => `${first} ${second}`))),
  looksFor: ({ earlier, later }) => concatenated(earlier.map((first) => later.map((second) => [`${second} ${first}`]))),
  compare(a, b) {
    if (!isSameStep(a.earlier, b.later) || !isSameStep(a.later, b.earlier) || areApart(a, b)) return undefined;
    if (
      (a.fromList || b.fromList) &&
      a.earlier.length + a.later.length + b.earlier.length + b.later.length > (a.fromList && b.fromList ? 6 : 10)
    )
      return undefined;
    // "For bugs" and "for spikes".
    const [ourCases = [], theirCases = []] = [a, b].map(casesOf);
    if (ourCases.length > 0 && theirCases.length > 0 && !ourCases.some((term) => theirCases.includes(term)))
      return undefined;
    if (a.repeatable !== undefined && a.repeatable === b.repeatable) return undefined;
    // Numbered lists are procedures, and two procedures may well differ.
    if ((a.fromList || b.fromList) && shareAuthor(a, b)) return undefined;
    const [ours = [], theirs = []] = [a, b].map(({ surroundings }) => telling(surroundings[0] ?? []));
    if (a.fromList && b.fromList && ours.length > 0 && theirs.length > 0 && !ours.some((term) => theirs.includes(term)))
      return undefined;
    return { kind: 'order', subject: 'the order of two steps' };
  },
};

/** Whether two rules put two steps in the same order. */
export const agreeOnOrder = (a: Rule, b: Rule): boolean =>
  precedencesIn(a).some((ours) =>
    precedencesIn(b).some((theirs) => isSameStep(ours.earlier, theirs.earlier) && isSameStep(ours.later, theirs.later)),
  );
