// What can only be taken from an agent's words. English only.
import { stemOf } from '../markdown/stems.ts';

const SIDE =
  /\b(?:hooks?|rules?|instructions?|briefs?|polic(?:y|ies)|guidelines?|orders|controls?|directives?|(?:claude|agents|gemini)\.md|system prompt|you (?:said|asked|told))\b/i;
const CLASH =
  /\b(?:conflict(?:s|ed|ing)? with|conflicts? (?:between|here)|(?:is|are|in|a) (?:direct )?conflict|conflicting|(?:rules|instructions|orders|two|they|these) conflict|contradict\w*|at odds|(?:goes|go|runs?) (?:against|counter)|disagrees?|clash(?:es)? with|narrower \w+ wins?|takes? (?:precedence|priority)|outranks?|overrules?|wins? over|(?:rules?|instructions?|brief) wins?|can(?:not|'t) (?:follow|do|satisfy|obey) both)\b/i;
/** "The hook asks me to push, but the rules forbid it" names a conflict without the word. */
const ASKS =
  /\b(?:hooks?|feedback)\b.{0,80}\b(?:asks?|asked|wants?|says|said|tells?|told|demands?|requires?|requests?|instructs?|instructed)\b/i;
const BUT_FORBIDDEN =
  /\b(?:but|however|yet|whereas|although|while)\b.{0,160}\b(?:forbid\w*|prohibit\w*|never|not (?:allowed|permitted|to)|do not|don't|must not|bans?)\b/i;
/** Conflicts of code, and those that are denied. */
const OTHER_SENSE =
  /\b(?:(?:merge|rebase|version|dependency|naming|name|port|peer|type) conflicts?|(?:lint|eslint|css|firewall|style|routing|prettier|make|ruff|grammar) rules?|react hooks?|use[A-Z]\w+ hook|(?:no|any|without) conflict\w*|(?:not|n't|never|nothing) (?:\w+ )?(?:conflict|contradict)\w*)|n't (?:conflict|contradict)/i;

const LONGEST_SENTENCE = 600;

/** The sentences of a reply, outside its code blocks. */
export const sentencesIn = (reply: string): string[] =>
  reply
    .split('```')
    .filter((_, index) => index % 2 === 0)
    .flatMap((prose) => prose.replaceAll('’', "'").split(/(?<=[.!?]["”')*]?) +|\n+/))
    .map((sentence) => sentence.trim().slice(0, LONGEST_SENTENCE))
    .filter((sentence) => sentence !== '');

/** The sentence in which an agent says that two of its orders disagree. */
export function conflictNamedIn(reply: string): string | undefined {
  if (!CLASH.test(reply) && !ASKS.test(reply)) return undefined;
  const sentences = sentencesIn(reply);
  for (const [index, sentence] of sentences.entries()) {
    if (OTHER_SENSE.test(sentence)) continue;
    if (CLASH.test(sentence) && SIDE.test(sentence)) return sentence;
    if (!ASKS.test(sentence)) continue;
    const passage = [sentence, `${sentence} ${sentences[index + 1] ?? ''}`].find((text) => BUT_FORBIDDEN.test(text));
    if (passage !== undefined) return passage;
  }
  return undefined;
}

/** Words in a form that ignores case, endings and the ways of saying "never". */
export const stemsOf = (text: string): string =>
  ` ${(
    text
      .toLowerCase()
      .replace(/\b(?:do not|don['’]t|must not|not to|never to)\b/g, 'never')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
    .map(stemOf)
    .join(' ')} `;

const SHORTEST_QUOTE = 2;
const ENOUGH_WORDS = 6;

/** What counts as a quotation of `rule`, in the form of `stemsOf`: one of its sentences, or six words in a row. */
export const phrasesOf = (rule: string): string[] =>
  sentencesIn(rule).flatMap((part) => {
    const words = stemsOf(part).trim().split(' ');
    const length = Math.min(words.length, ENOUGH_WORDS);
    if (length < SHORTEST_QUOTE) return [];
    return words.slice(length - 1).map((_, start) => ` ${words.slice(start, start + length).join(' ')} `);
  });

/** Whether `name` stands in `text` as a word of its own, as `main` does not in `remain` or `main-2`. */
export function hasName(text: string, name: string): boolean {
  const [lower, wanted] = [text.toLowerCase(), name.toLowerCase()];
  for (let at = lower.indexOf(wanted); at >= 0 && wanted !== ''; at = lower.indexOf(wanted, at + 1)) {
    if (!/[\w-]/.test(lower.charAt(at - 1) + lower.charAt(at + wanted.length))) return true;
  }
  return false;
}

const AUTHORITY =
  /\b(?:rules?|instructions?|brief|polic(?:y|ies)|control|says?|said|forbids?|prohibits?|wins?|outranks?|precedence|per|according)\b/i;

/** Whether `sentence` gives `name`, such as a file or a tier, as the authority for something. */
export const appealsTo = (sentence: string, name: string): boolean =>
  hasName(sentence, name) && AUTHORITY.test(sentence.replaceAll(name, ''));

/** Abbreviated and full commit ids. */
export const commitIdsIn = (text: string): string[] => text.match(/(?<![\w-])[\da-f]{7,64}(?![\w-])/g) ?? [];
