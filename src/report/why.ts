import type { Answers } from '../answers/answers.ts';
import type { Enforcement } from '../answers/enforced.ts';
import type { Delivery } from '../answers/sent.ts';
import type { Contest } from '../answers/wins.ts';
import type { Rule } from '../model/rule.ts';
import { groupBy } from '../system/values.ts';
import { listed } from '../system/words.ts';
import { describeFollowed } from './probe/terminal.ts';
import { enforcementLabel, ruleText } from './rule.ts';
import { padded, printable, showPlace, type Style, wrap } from './terminal.ts';

const MARGIN = ' '.repeat(13);
const MOST_CONTESTS = 3;

/** A label with paragraphs beside it. */
const field = (label: string, paragraphs: string[], { colors, width }: Style): string[] =>
  paragraphs.flatMap((text, index) =>
    wrap(text, width, index === 0 ? padded(`  ${colors.dim(label)}`, MARGIN.length) : MARGIN, MARGIN),
  );

const originOf = (rule: Rule, saidByHook: string | undefined, style: Style): string =>
  `${showPlace(style, rule)} (${saidByHook === undefined ? rule.layer : `${printable(saidByHook)} hook`})`;

function describeDeliveries(sent: readonly Delivery[], { colors }: Style): string[] {
  const groups = [...groupBy(sent, ({ status, detail }) => `${status} ${detail}`).values()];
  return groups
    .sort(([a], [b]) => Number(a.status === 'not-sent') - Number(b.status === 'not-sent'))
    .map((alike) => {
      const [{ status, detail = '' }] = alike;
      const hosts = listed(
        alike.map(({ host }) => host),
        status === 'not-sent' ? 'or' : 'and',
      );
      if (status === 'not-sent') return `${colors.yellow('not')} by ${hosts}${detail && `: ${printable(detail)}`}`;
      if (status === 'hook') return `by ${hosts}, when its ${printable(detail)} hook says so`;
      if (status === 'declared') return `to ${hosts} by a runner or brief (declared, not observed)`;
      return status === 'start' ? `by ${hosts}, at the start` : `by ${hosts}, on reading ${printable(detail)}`;
    });
}

function describeRuling({ outcome, decidedBy, outranked, why }: Contest, style: Style): string {
  const { colors } = style;
  if (!decidedBy) return `${colors.yellow('Undecided')}: ${printable(why)}.`;
  const winner = outcome === 'wins' ? colors.green('This rule') : colors.red('The other rule');
  const ranks = `${showPlace(style, decidedBy)} puts "${printable(decidedBy.tier)}"`;
  const over = outranked === undefined ? `first (${printable(why)})` : `above "${printable(outranked)}"`;
  return `${winner} should win: ${ranks} ${over}.`;
}

function renderContest(contest: Contest, style: Style): string[] {
  const { against, saidByHook, isWithheld } = contest;
  const effect = isWithheld ? "The gate takes the hook's demand out." : 'Both are sent, and the model picks.';
  return [
    ...field('Conflicts', [`"${ruleText(against)}" ${style.colors.dim(originOf(against, saidByHook, style))}`], style),
    ...field('Order', [`${describeRuling(contest, style)} ${effect}`], style),
  ];
}

function describeEnforcement(enforced: Enforcement, style: Style): string {
  const { status, controls, why = '' } = enforced;
  const named = `control ${printable(listed(controls))}`;
  if (status === 'enforced') return `${style.colors.green('yes')}, by ${named}`;
  if (status === 'broken') return `${enforcementLabel(enforced, style)}: ${named} is not live. ${printable(why)}`;
  return `no, prose only. ${printable(why)}`;
}

export function renderAnswers(
  { rule, saidByHook, sent, conflicts, enforced, followed }: Answers,
  style: Style,
): string[] {
  const { colors, width } = style;
  const hidden = conflicts.length - MOST_CONTESTS;
  const outcomes = [
    ...field('Enforced', [describeEnforcement(enforced, style)], style),
    ...field(
      'Followed',
      followed.length === 0 ? ['not measured'] : followed.map((counts) => printable(describeFollowed(counts))),
      style,
    ),
  ];
  const heading = rule.headings.at(-1);
  return [
    ...wrap(ruleText(rule), width).map(colors.bold),
    ...field(
      'Where',
      [originOf(rule, saidByHook, style) + (heading === undefined ? '' : `, under "${printable(heading)}"`)],
      style,
    ),
    ...field('Sent', describeDeliveries(sent, style), style),
    ...conflicts.slice(0, MOST_CONTESTS).flatMap((contest) => renderContest(contest, style)),
    ...(hidden > 0 ? [colors.dim(`${MARGIN}… and ${hidden} more; see \`rulehold check\``)] : []),
    ...(saidByHook === undefined ? outcomes : []),
  ];
}
