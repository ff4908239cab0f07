// All that the score knows of two rules, as named signs. After a change here, fit the weights again.
import type { Rule } from '../../../model/rule.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import type { Token } from '../../grammar/tokens.ts';
import { sentencesIn, wordsOf } from '../../grammar/words.ts';
import { MANY_SENSES } from '../../vocabulary/synonyms.ts';
import { GIT_VERBS } from '../../vocabulary/verbs.ts';
import { breaks } from '../breaks.ts';
import { picksOf } from '../choices.ts';
import { type Claim, claimsOf } from '../claims.ts';
import { areDisjoint } from '../numbers.ts';
import { areApart, isArea, isLanguage, telling } from '../scope.ts';
import { type Link, linksFrom } from './links.ts';
import { type Mention, mentionsOf } from './mentions.ts';

/** One rule as it stands to another: a list of signs for each of its words, and one for the whole. */
export interface Side<Sign> {
  words: Sign[][];
  whole: Sign[];
}

function sortOf({ term, mark, value, span, isName }: Token): string {
  if (term === undefined) return mark ?? '';
  if (value !== undefined) return 'number';
  if (isLanguage(term)) return 'language';
  if (telling([term]).length === 0) return 'vague';
  if (MANY_SENSES.has(term) || GIT_VERBS.has(term)) return 'ambiguous';
  if (isArea(term)) return 'area';
  if (span) return 'code';
  return isName ? 'name' : 'plain';
}

const wordOf = (mention?: Mention): string => mention?.token.term ?? mention?.token.text ?? 'none';

const markOf = (mention?: Mention): string => (mention ? (mention.token.mark ?? 'term') : 'none');

const forcesOf = ({ parts }: Mention): string =>
  [...new Set(parts.map((part) => part.slice(0, part.indexOf('-'))))].sort().join('+') || 'none';

/** What is so of each word, whatever it is compared with. */
const profilesOf = weakMemo((rule: Rule) =>
  mentionsOf(rule).map((mention, at, mentions) => {
    const { token, governor, phrase, parts } = mention;
    const [sort, forces] = [sortOf(token), forcesOf(mention)];
    const [before, after] = [mentions[at - 1], mentions[at + 1]];
    const role = [`under:${governor}`, `phrase:${phrase}`, `sort:${sort}`];
    if (token.term) role.push(`form:${token.form ?? 'noun'}`, ...(parts.length > 0 ? parts : ['unread']));
    const own = [`word:${wordOf(mention)}`, `follows:${markOf(before)}`, `precedes:${markOf(after)}`, ...role];
    const asOther = role.map((sign) => `other-${sign}`);
    return { own, asOther, sort, forces, governor, phrase, before: wordOf(before), after: wordOf(after) };
  }),
);

/** The words that leave no token: "directly", "already", "yourself". */
const fillersOf = weakMemo((rule: Rule): string[][] => {
  const kept = new Set(mentionsOf(rule).flatMap(({ token }) => token.text.split(' ')));
  const words = sentencesIn(rule.text).flatMap(wordsOf);
  return words.filter(({ text }) => !kept.has(text)).map(({ text }) => ['filler', `filler:${text}`]);
});

const MOST_LINKS = 2;

function wordSigns(rule: Rule, other: Rule, links: readonly Link[]): string[][] {
  const theirs = profilesOf(other);
  let lastLinked = -1;
  return profilesOf(rule).map(({ own, sort, forces, governor, phrase, before, after }, at) => {
    const { relation = '', to = [] } = links[at] ?? {};
    const signs = [
      ...own,
      `link:${relation}`,
      `link-before:${links[at - 1]?.relation ?? 'none'}`,
      `link-after:${links[at + 1]?.relation ?? 'none'}`,
    ];
    if (relation !== 'mark') signs.push(`${relation}-sort:${sort}`, `${relation}-force:${forces}`);
    const tie = relation === 'kin' || relation === 'part' ? 'same' : relation;
    for (const position of to.slice(0, MOST_LINKS)) {
      const match = theirs[position];
      if (!match) continue;
      signs.push(
        ...match.asOther,
        `${tie}-forces:${forces}/${match.forces}`,
        `${tie}-under:${governor}/${match.governor}`,
        `same-phrase:${phrase === match.phrase}`,
        `same-before:${before === match.before}`,
        `same-after:${after === match.after}`,
      );
    }
    const [first] = to;
    // Shared words that come in another order may be steps that are reversed.
    if (first !== undefined) {
      if (lastLinked >= 0) signs.push(`crosses:${first < lastLinked}`);
      lastLinked = first;
    }
    return [...new Set(signs)];
  });
}

function claimSigns(ours: Claim, theirs: Claim): string[] {
  const signs = [`apart:${areApart(ours, theirs)}`];
  const [a, b] = [ours.amount, theirs.amount];
  if (a && b) signs.push(`amounts:${areDisjoint(a, b) ? 'disjoint' : 'overlap'}/${a.unit === b.unit}`);
  const isAgainst = ({ force, amount }: Claim): boolean => force === 'exempt' || (force === 'forbid' && !amount);
  if (isAgainst(ours) && !isAgainst(theirs) && breaks(theirs, ours)) signs.push(`broken:${ours.force}`);
  for (const pick of picksOf(ours))
    for (const { family, option } of picksOf(theirs))
      if (family === pick.family) signs.push(`picks:${ours.force}/${theirs.force}/${option === pick.option}`);
  return signs;
}

const MOST_COUNTED = 8;

function wholeSigns(rule: Rule, other: Rule, links: readonly Link[]): string[] {
  const claims = claimsOf(rule);
  const profiles = profilesOf(rule);
  const told = links.filter(
    ({ relation }, at) => relation !== 'mark' && profiles[at]?.sort !== 'vague' && profiles[at]?.phrase !== 'title',
  );
  const alone = told.filter(({ relation }) => relation === 'alone').length;
  const signs = [
    'base',
    `alone:${Math.min(alone, MOST_COUNTED)}`,
    `linked:${Math.min(told.length - alone, MOST_COUNTED)}`,
    `terms:${Math.min(told.length, MOST_COUNTED)}/${alone > 0}`,
    ...claims.map(({ force }) => `claims:${force}`),
    ...claims.flatMap(({ exception }) => (exception ? [`excepts:${exception.includes('approval')}`] : [])),
    ...claims.flatMap((ours) => claimsOf(other).flatMap((theirs) => claimSigns(ours, theirs))),
  ];
  return [...new Set(signs)];
}

export function sideOf(rule: Rule, other: Rule): Side<string> {
  const links = linksFrom(rule, other);
  return { words: [...wordSigns(rule, other, links), ...fillersOf(rule)], whole: wholeSigns(rule, other, links) };
}
