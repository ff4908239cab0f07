import type { InitPlan } from '../../policy/init/plan.ts';
import { changesSomething } from '../../system/edits.ts';
import { shortened } from '../../system/words.ts';
import { printableLine, showPlace, type Style, wrap } from '../terminal.ts';

export function renderProposals({ added }: InitPlan, style: Style): string[] {
  const { colors, width } = style;
  const lines = added.flatMap(({ control, rule }) => {
    if (!rule) return [];
    return [
      `  ${colors.cyan(control.id)}  ${colors.dim(showPlace(style, rule))}`,
      ...wrap(printableLine(shortened(rule.text, 200)), width, '    '),
    ];
  });
  return lines.length === 0 ? [] : [colors.bold('Rules that a control can enforce'), ...lines, ''];
}

export function renderNextSteps(
  { edit, added, notes }: InitPlan,
  { written, hasPreset }: { written: boolean; hasPreset: boolean },
  { path, width }: Style,
): string[] {
  const isUnchanged = !changesSomething(edit);
  const sentences = [
    isUnchanged && 'Nothing to add: no unguarded rule plainly bans a command or a path.',
    !isUnchanged && (written ? `Wrote ${path(edit.file)}.` : 'Nothing was written.'),
    ...notes,
    isUnchanged && !hasPreset && 'To start from an order of precedence, run `rulehold init --preset team`.',
    written && hasPreset && 'See the order with `rulehold order`, and quote it to agents with `rulehold order sync`.',
    written &&
      added.length > 0 &&
      'Controls refuse nothing until you run `rulehold install`; `rulehold drill` proves them.',
  ];
  return sentences.flatMap((sentence) => (sentence ? wrap(printableLine(sentence), width) : []));
}
