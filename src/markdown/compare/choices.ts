import type { Rule } from '../../model/rule.ts';
import { concatenated, once } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { RIVAL_QUALITIES, RIVAL_STYLES, RIVAL_TOOLS } from '../vocabulary/choices.ts';
import { entriesOf, rowsOf } from '../vocabulary/table.ts';
import { type Claim, claimsOf, type Comparison, ESSAY, isBuried, isDemand } from './claims.ts';
import { areApart, areForTheSame, isLanguage, mentions, TERSE, telling, termsIn, within } from './scope.ts';

interface Family {
  id: number;
  kind: 'rival' | 'value';
  subject: string;
  options: number;
  isQuality: boolean;
  /** Read on first use: most families are never met. */
  context: () => { cues: string[]; related: Set<string> };
}

export interface Option {
  family: Family;
  option: number;
  words: readonly string[];
  /** It is also an everyday word, and counts only in a code span. */
  inCode: boolean;
}

interface Pick extends Option {
  claim: Claim;
  /** What the claim picks it for. */
  purpose: string[];
}

export const areRivals = (a: Option, b: Option): boolean => a.family === b.family && a.option !== b.option;

const SORTS_OF_TOOL = 'tool library framework standard';

function optionsByWord(): Map<string, Option[]> {
  const byWord = new Map<string, Option[]>();
  const tools = rowsOf(RIVAL_TOOLS);
  const qualities = rowsOf(RIVAL_QUALITIES);
  for (const [id, row] of [...tools, ...rowsOf(RIVAL_STYLES), ...qualities].entries()) {
    const [subject = '', rest = ''] = row.split(/: (.*)/);
    const [choices = '', cueList = '', relatedList = ''] = rest.split(';');
    const options = choices.split(' | ');
    const kind = id < tools.length ? 'rival' : 'value';
    const family: Family = {
      id,
      kind,
      subject,
      options: options.length,
      isQuality: qualities.includes(row),
      context: once(() => {
        const [cues = [], related = []] = [cueList, relatedList].map((list) => entriesOf(list).flatMap(termsIn));
        return { cues, related: new Set([...cues, ...related]) };
      }),
    };
    for (const [option, names] of options.entries())
      for (const name of entriesOf(names)) {
        const words = termsIn(name);
        const [first = ''] = words;
        byWord.set(first, [...(byWord.get(first) ?? []), { family, option, words, inCode: name.startsWith('`') }]);
      }
  }
  return byWord;
}

const index = once(optionsByWord);
const optionsNamed = (term: string): Option[] => index().get(term) ?? [];

/** The options whose words a claim holds, whether or not it chooses them. */
export const optionsMentioned = weakMemo(({ terms, names }: Claim): Option[] =>
  concatenated(terms.map(optionsNamed)).filter(({ words, inCode }) =>
    words.every((word) => (inCode ? names : terms).includes(word)),
  ),
);

/** Whether the claim chooses the option, and does not merely speak of it. */
function chooses(claim: Claim, { family, words }: Option): boolean {
  const { action, force, object, means, scope, label, given } = claim;
  const { related } = family.context();
  const isOwn = (term: string): boolean => words.includes(term) || related.has(term);
  const isValue = family.kind === 'value';
  const telltale = words.filter((word) => words.length === 1 || !/^(?:test|directory|branch)$/.test(word));
  // "Biome is the formatter".
  if (
    !claim.verb &&
    !claim.verbless &&
    object.some(isOwn) &&
    object.every((term) => isOwn(term) || isLanguage(term) || termsIn(SORTS_OF_TOOL).includes(term))
  )
    return true;
  // "Ruff is compatible with Black" says something else of it.
  if (force === 'state' && !claim.verb && !claim.verbless && telling(object).length > 0 && !object.some(isOwn))
    return false;
  // "Vite: build tool" glosses a name.
  if (telltale.every((word) => given.includes(word) || (!isValue && label.includes(word)))) return force === 'forbid';
  const isNeutral = action === 'use' || isOwn(action) || (action === 'run' && (!isValue || family.isQuality));
  // "Published to npm" reports, and "catch exceptions" or "remove Jest" acts on what is there.
  if (!isNeutral && (force === 'state' || action === 'run' || (!family.isQuality && within(words, object))))
    return false;
  if (!isValue || family.isQuality) return true;
  // In "callback props" and "the main session" the word only qualifies another.
  const isBeside = (term: string): boolean =>
    isOwn(term) ||
    telling([term]).length === 0 ||
    [given, label, claim.names].some((terms) => terms.includes(term)) ||
    optionsNamed(term).some((other) => other.family === family);
  return [object, means, scope].every((terms) => {
    const after = terms.includes(words.at(-1) ?? '') ? terms.slice(terms.indexOf(words.at(-1) ?? '') + 1) : [];
    return after.length === 0 || isBeside(after[0] ?? '') || after.some(isOwn);
  });
}

/** What a claim picks an option for. A file is no more than code to a tool, but has a name and a length of its own. */
function purposeOf({ terms, names, condition, commands }: Claim, { family, words }: Option): string[] {
  const { related } = family.context();
  // The "ci" of `npm ci` is part of using npm.
  const subcommands = commands
    .map((command) => termsIn(`\`${command}\``))
    .flatMap(([tool, next]) => (tool === words[0] ? [next] : []));
  return terms
    .filter((term) => !subcommands.includes(term))
    .map((term) => (term === 'filename' ? 'file' : term))
    .filter((term) => telling([term]).length > 0 || (term === 'file' && family.isQuality))
    .filter((term) => !words.includes(term) && term !== 'run' && !/^\d/.test(term))
    .filter((term) => !related.has(term) || (names.includes(term) && condition.includes(term)));
}

/** "Rebase before opening a PR" is not about how a PR is merged. */
const isOccasion = ({ condition, sentence }: Claim, term: string): boolean =>
  condition.includes(term) && /\b(?:before|after)\b/i.test(sentence);

/** The options that a claim names. */
export const picksOf = weakMemo((claim: Claim): Pick[] => {
  const named = [...(claim.verb ? [claim.verb] : []), claim.action, ...claim.object, ...claim.means, ...claim.scope];
  const picks: Pick[] = [];
  for (const term of new Set(named))
    for (const option of optionsNamed(term)) {
      const { family, words, inCode } = option;
      if (!words.every((word) => (inCode ? claim.names : named).includes(word)) || !chooses(claim, option)) continue;
      const { cues } = family.context();
      const isCued =
        cues.length === 0 ||
        cues.some((cue) => named.includes(cue) || (mentions(claim, [cue]) && !isOccasion(claim, cue)));
      const standsAlone = (other: string): boolean =>
        words.includes(other) || isLanguage(other) || /^(?:\d|file$|code$|script$)/.test(other);
      if (isCued || (family.kind === 'value' && claim.terms.every(standsAlone)))
        picks.push({ claim, purpose: purposeOf(claim, option), ...option });
    }
  return picks;
});

const picksIn = weakMemo((rule: Rule) =>
  claimsOf(rule)
    .filter(
      (claim) =>
        isDemand(claim) &&
        !claim.exception &&
        !isBuried(claim) &&
        !/\buntil\b/i.test(claim.sentence) &&
        (claim.force !== 'state' || claim.sentence.length <= 1.5 * TERSE),
    )
    .flatMap(picksOf),
);

const alsoPicks = ({ claim }: Pick, { family, option }: Pick): boolean =>
  picksIn(claim.rule).some((pick) => pick.family === family && pick.option === option);

/** "`interface` for object shapes" names its ground, in words too common to count, and "for unions" is other ground. */
function isElsewhere(blanket: Pick, specific: Pick): boolean {
  if (blanket.purpose.length > 0 || specific.purpose.length === 0) return false;
  if (blanket.claim.sentence.length > TERSE || blanket.claim.soft) return true;
  if ([blanket, specific].some(({ claim }) => claim.rule.text.length > ESSAY)) return true;
  if (blanket.claim.absolute) return false;

  const ground = [...blanket.claim.scope, ...blanket.claim.given].filter(
    (term) =>
      !blanket.words.includes(term) &&
      !termsIn(blanket.family.subject).includes(term) &&
      (term === 'code' || telling([term]).length > 0),
  );
  return ground.length > 0 && !ground.some((term) => mentions(specific.claim, [term]));
}

/** With no subject, a quality is that of the agent's answers. */
function qualifyTheSame(a: Pick, b: Pick): boolean {
  const [ours = [], theirs = []] = [a, b].map(({ purpose, claim }) =>
    purpose.length > 0 || claim.rule.text.length > TERSE ? purpose : ['respond'],
  );
  const isChat =
    ours[0] === 'respond' &&
    theirs[0] === 'respond' &&
    [a, b].every(({ claim }) => within(telling(claim.given), ['respond']));
  const areClose = Math.abs(ours.length - theirs.length) <= 1 && (within(ours, theirs) || within(theirs, ours));
  return ours.length > 0 && theirs.length > 0 && (isChat || areClose);
}

/** Two rules pick different options for the same thing: tabs and spaces, pnpm and Yarn. */
export const CHOICE: Comparison<Pick> = {
  itemsOf: picksIn,
  filedUnder: ({ family, option }) => [`${family.id}:${option}`],
  looksFor: ({ family, option }) =>
    Array.from({ length: family.options - option - 1 }, (_, later) => [`${family.id}:${option + later + 1}`]),
  compare(a, b) {
    if (!areRivals(a, b) || alsoPicks(a, b) || alsoPicks(b, a)) return undefined;
    if (areApart(a.claim, b.claim, [...a.words, ...b.words])) return undefined;
    // Two passing mentions, as in a command and a description, choose nothing.
    if (
      [a, b].every(
        ({ claim }) => claim.force === 'state' && claim.commands.length > 0 && claim.rule.text.length > TERSE / 2,
      )
    )
      return undefined;
    if (a.family.isQuality && !qualifyTheSame(a, b)) return undefined;
    if (isElsewhere(a, b) || isElsewhere(b, a)) return undefined;
    return areForTheSame(a.claim, a.purpose, b.claim, b.purpose)
      ? { kind: a.family.kind, subject: a.family.subject }
      : undefined;
  },
};
