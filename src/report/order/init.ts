import type { InitPlan } from '../../policy/init/plan.ts';
import { changesSomething } from '../../system/edits.ts';
import { shortened } from '../../system/words.ts';
import { printableLine, showPlace, type Style, table, wrap } from '../terminal.ts';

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
  ];
  const steps = [
    isUnchanged && !hasPreset && ['rulehold init --preset team', 'start from an order of precedence'],
    written && hasPreset && ['rulehold order', 'see which files are in each tier'],
    written && hasPreset && ['rulehold order sync', 'quote the order to agents'],
    written && added.length > 0 && ['rulehold install', 'switch the controls on; until then they refuse nothing'],
    written && added.length > 0 && ['rulehold drill', 'prove that they refuse'],
  ].filter((step) => step !== false);
  return [
    ...sentences.flatMap((sentence) => (sentence ? wrap(printableLine(sentence), width) : [])),
    ...(steps.length === 0 ? [] : ['', 'Next:', ...table(steps, { indent: '  ' })]),
  ];
}
