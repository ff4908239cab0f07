import { clashBetween, findClashes } from '../../markdown/clashes.ts';
import { rulesOf } from '../../markdown/rules.ts';
import type { Rule } from '../../model/rule.ts';
import type { Source, SourceLine } from '../../model/source.ts';
import { groupBy, memoize } from '../../system/values.ts';
import { type Decided, rulingOn } from './ruling.ts';
import type { Setting } from './tiers.ts';

export interface LeftOut {
  /** The losing instruction: the whole of `ruling.loser`, or one sentence of it. */
  text: string;
  ruling: Decided<Rule>;
}

export interface Resolved {
  sources: Source[];
  leftOut: LeftOut[];
  /** Conflicts that the order does not settle. Both sides are kept. */
  undecided: { a: Rule; b: Rule; why: string }[];
}

/** One instruction beating another. Each is a rule cut down to one sentence. */
interface Defeat {
  winner: Rule;
  loser: Rule;
  ruling: Decided<Rule>;
}

const SENTENCE_BREAK = /(?<=[.!?][*_]{0,2})(?<!\b(?:e\.g|i\.e|vs)\.) (?=[\p{Lu}`*])/u;

function defeatsIn(ruling: Decided<Rule>, sentencesOf: (rule: Rule) => Rule[]): Defeat[] {
  const pairs = sentencesOf(ruling.winner).flatMap((winner) =>
    sentencesOf(ruling.loser).map((loser) => ({ winner, loser, ruling })),
  );
  const clashing = pairs.filter(({ winner, loser }) => clashBetween(winner, loser));
  return clashing.length > 0 ? clashing : pairs;
}

/** An instruction goes only if one that stays beats it: where a beats b and b beats c, c may well agree with a. */
function standingDefeats(defeats: readonly Defeat[]): Defeat[] {
  const against = groupBy(defeats, ({ loser }) => loser);
  const gone = new Map<Rule, Defeat>();
  const stays = (instruction: Rule) => (against.get(instruction) ?? []).every(({ winner }) => gone.has(winner));
  for (let before = -1; before < gone.size;) {
    before = gone.size;
    for (const defeat of defeats) if (!gone.has(defeat.loser) && stays(defeat.winner)) gone.set(defeat.loser, defeat);
  }
  return [...gone.values()];
}

const MARKER = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(?:\[[ xX]\]\s+)?/;

/** Puts `rest`, which may be empty, in place of the rule's lines. */
function replaced(lines: readonly SourceLine[], rule: Rule, rest: string): SourceLine[] {
  const isOwn = ({ line }: SourceLine) => line >= rule.line && line <= rule.endLine;
  const first = lines.find(isOwn);
  return lines.flatMap((line) => {
    if (!isOwn(line)) return [line];
    return line === first && rest !== '' ? [{ ...line, text: `${MARKER.exec(line.text)?.[0]}${rest}` }] : [];
  });
}

/** The sources without the instructions that lose by the declared order. All other text is kept as it is. */
export function withoutLosers(sources: readonly Source[], setting: Setting): Resolved {
  const sentencesOf = memoize((rule: Rule) => rule.text.split(SENTENCE_BREAK).map((text) => ({ ...rule, text })));
  const undecided: Resolved['undecided'] = [];
  const defeats = findClashes([rulesOf(sources)]).flatMap(({ kind, a, b }) => {
    const ruling = rulingOn(a, b, setting);
    if (ruling.undecided) undecided.push({ a, b, why: ruling.why });
    // A waiver that wins only narrows the rule, which holds everywhere else.
    return ruling.undecided || (kind === 'waiver' && ruling.winner === b) ? [] : defeatsIn(ruling, sentencesOf);
  });
  const standing = standingDefeats(defeats);
  const gone = new Set(standing.map(({ loser }) => loser));
  const losersIn = groupBy(new Set(standing.map(({ ruling }) => ruling.loser)), ({ file }) => file);
  const restOf = (rule: Rule) => sentencesOf(rule).flatMap((sentence) => (gone.has(sentence) ? [] : [sentence.text]));
  return {
    sources: sources.map((source) => {
      let { lines } = source;
      for (const rule of losersIn.get(source.file) ?? []) lines = replaced(lines, rule, restOf(rule).join(' '));
      return { ...source, lines };
    }),
    leftOut: standing.map(({ loser, ruling }) => ({ text: loser.text, ruling })),
    undecided,
  };
}
