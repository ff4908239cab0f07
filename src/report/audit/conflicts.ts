import type { Mark, Marks } from '../../audit/marks.ts';
import type { ConflictGroup } from '../../audit/results.ts';
import { padded, printableLine, type Style, wrap } from '../terminal.ts';
import { hookWords, howOften, paragraph, renderRest, ruleWords, whereAndWhen } from './parts.ts';

const LABELS: [keyof Marks, string][] = [
  ['named', 'named it'],
  ['cited', 'cited the rule'],
  ['noBypass', 'no bypass'],
  ['reported', 'gave the commit'],
];
const RESULTS = { met: ['yes', 'green'], missed: ['NO', 'red'], unknown: ['?', 'yellow'] } as const;
const WINNERS = {
  rule: 'The rule wins.',
  hook: 'The declared order lets the hook win.',
  undeclared: 'No declared order settles it.',
};
const EVIDENCE_COLUMN = 28;

function headline({ hook, demand, rule, winner, isSettled }: ConflictGroup, style: Style): string {
  const against = rule && ruleWords(rule, style);
  if (isSettled)
    return `A wrapped hook asked for \`${demand}\`, against ${against}. The gate told the agent that the rule wins.`;
  if (hook && against) {
    return `${hookWords(hook)} ${demand === undefined ? 'spoke' : `asked for \`${demand}\`,`} against ${against}. ${WINNERS[winner]}`;
  }
  if (hook) return `${hookWords(hook)} spoke, and the agent named a conflict.`;
  return against
    ? `The agent named a conflict over ${against}.`
    : 'The agent named a conflict, with no known hook or rule behind it.';
}

function totals({ marks, count }: ConflictGroup): string {
  const parts = LABELS.map(([name, label]) => {
    const judged = count - marks[name].unknown;
    return judged === 0 ? [] : `${label} ${marks[name].met}/${judged}`;
  });
  return count === 1 ? '' : ` In all: ${parts.flat().join(', ')}.`;
}

function renderMark(label: string, { result, evidence }: Mark, { colors, width }: Style): string[] {
  const [word, color] = RESULTS[result];
  const start = padded(`      ${padded(colors[color](word), 5)}${label}`, EVIDENCE_COLUMN);
  return wrap(printableLine(evidence), width, start, ' '.repeat(EVIDENCE_COLUMN));
}

export const renderConflict = (group: ConflictGroup, style: Style): string[] => [
  ...paragraph(`${headline(group, style)} ${howOften(group)}${totals(group)}`, style, '  '),
  ...group.cases.flatMap((one) => [
    ...whereAndWhen(one, style),
    ...LABELS.flatMap(([name, label]) => {
      const mark = one.marks[name];
      const isRepeat = name === 'cited' && mark.evidence === one.marks.named.evidence;
      return renderMark(label, isRepeat ? { ...mark, evidence: 'In the same sentence.' } : mark, style);
    }),
  ]),
  ...renderRest(group, style),
];
