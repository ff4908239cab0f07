import type { Host } from '../../hosts/host.ts';
import { directivesOf } from '../../markdown/directives.ts';
import { rulesInText, rulesOf } from '../../markdown/rules.ts';
import { stemOf } from '../../markdown/stems.ts';
import type { Rule } from '../../model/rule.ts';
import type { Survey } from '../../stack/survey.ts';
import { peekText } from '../../system/text.ts';
import { groupBy, memoize, once } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { sourcesByHost } from './evidence.ts';

/** The share of a rule's words that another must have to count as a rewording of it. */
const SHARED_WORDS = 0.6;
// Rewordings are sought through a rule's rarest words only, which keeps the search linear.
const RAREST_WORDS = 4;
const MOST_CANDIDATES = 40;

/** Equal for two rules that differ only in case, emphasis, spacing or a final stop. */
export const wordingOf = ({ text }: Rule): string => text.toLowerCase().replace(/[*_`]| (?= )|[.;]$/g, '');

/** Whether a rule tells the model to do something, or not to. Most lines of an instruction file only describe. */
export const isOrder = (rule: Rule): boolean =>
  directivesOf(rule).some(({ verbless, force }) => force === 'forbid' || (!verbless && force !== 'permit'));

const wordsOf = weakMemo(
  (rule: Rule) =>
    new Set(
      wordingOf(rule)
        .match(/[\p{L}\p{N}]{3,}/gu)
        ?.map(stemOf),
    ),
);

const sentBy = weakMemo((survey: Survey) =>
  memoize((host: Host) => {
    const rules = rulesOf(sourcesByHost(survey).get(host) ?? []);
    const postings = () => rules.flatMap((rule) => Array.from(wordsOf(rule), (word) => ({ word, rule })));
    return { wordings: new Set(rules.map(wordingOf)), byWord: once(() => groupBy(postings(), ({ word }) => word)) };
  }),
);

/** Whether `host` sends `rule` from some file, in these words or in much the same. */
export function isSeenBy(survey: Survey, host: Host, rule: Rule): boolean {
  const { wordings, byWord } = sentBy(survey)(host);
  if (wordings.has(wordingOf(rule))) return true;
  const words = [...wordsOf(rule)];
  return words
    .flatMap((word) => [byWord().get(word)].filter((holders) => holders !== undefined))
    .toSorted((a, b) => a.length - b.length)
    .slice(0, RAREST_WORDS)
    .flatMap((holders) => holders.slice(0, MOST_CANDIDATES))
    .some((other) => words.filter((word) => wordsOf(other.rule).has(word)).length >= words.length * SHARED_WORDS);
}

/** Whether `host` sends `rule` from some file in these very words. */
export const isCopiedFor = (survey: Survey, host: Host, rule: Rule): boolean =>
  sentBy(survey)(host).wordings.has(wordingOf(rule));

export const rulesInFile = ({ machine }: Survey, file: string): Rule[] =>
  rulesInText(file, 'project', peekText(machine.fs, file) ?? '');
