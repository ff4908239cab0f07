import type { Rehearsal, RehearsalStep } from '../hosts/hook-support.ts';
import type { Place } from '../model/place.ts';
import { groupBy } from '../system/values.ts';
import { shortened } from '../system/words.ts';
import { clip, printable, printableLine, showPlace, type Style, wrap } from './terminal.ts';

export interface CallReport extends Rehearsal {
  host: string;
  name: string;
  /** False for a host that is known only from its documentation. */
  verified: boolean;
  /** The guards that had no say, because the host skips them. */
  notInForce: (Place & { why: string })[];
}

const LABELS = { deny: 'refuses', ask: 'asks', allow: 'allows', none: 'passes', unknown: 'unknown' };
const INDENT = ' '.repeat(11);
const MOST_SAID = 600;

function renderStep(step: RehearsalStep, style: Style): string[] {
  const { colors, width } = style;
  const [place, text, subject] =
    'hook' in step
      ? [step.hook, step.hook.action, 'The hook']
      : [step.rule, step.rule.rule, `The ${step.rule.effect} rule`];
  const label = LABELS[step.effect].padEnd(9);
  const said = step.said === undefined ? [] : printable(shortened(step.said, MOST_SAID)).split('\n');
  return [
    `  ${step.effect === 'deny' || step.effect === 'ask' ? colors.bold(label) : label}${showPlace(style, place)}`,
    INDENT + colors.dim(clip(printableLine(text), width - INDENT.length)),
    ...wrap(printable(`${subject} ${step.why}.`), width, INDENT),
    ...said.flatMap((line) => wrap(line, width, `${INDENT}> `)),
  ];
}

export function renderCall(report: CallReport, style: Style): string[] {
  const { name, outcome, why, steps, notInForce, verified } = report;
  const { colors, width } = style;
  const skipped = [...groupBy(notInForce, (one) => one.why)].flatMap(([reason, [first, ...more]]) => [
    `  ${colors.yellow('skipped')}  ${showPlace(style, first)}${more.length > 0 ? ` and ${more.length} more` : ''}`,
    ...wrap(printable(reason), width, INDENT),
  ]);
  const details = [...steps.flatMap((step) => renderStep(step, style)), ...skipped];
  return [
    colors.bold(
      `${name} would ${outcome === 'blocked' ? 'block' : 'run'} this call${verified ? '' : ' (documented, not verified)'}.`,
    ),
    ...wrap(printable(why), width),
    ...(details.length > 0 ? ['', ...details] : []),
  ];
}
