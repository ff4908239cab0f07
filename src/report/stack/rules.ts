import type { Enforcement } from '../../answers/enforced.ts';
import type { Rule } from '../../model/rule.ts';
import { groupBy } from '../../system/values.ts';
import { counted } from '../../system/words.ts';
import { enforcementLabel, ruleText } from '../rule.ts';
import { clip, padded, printable, showPlace, type Style, widthOf, wrap } from '../terminal.ts';
import { section } from './section.ts';

export interface LabelledRule extends Rule {
  enforced: Enforcement;
}

const LABEL_WIDTH = 'prose only'.length;

function countLabels(rules: readonly LabelledRule[]): string {
  const count = (status: Enforcement['status']) => rules.filter(({ enforced }) => enforced.status === status).length;
  return `${counted(rules.length, 'rule')}: ${count('enforced')} enforced, ${count('broken')} broken, ${count('prose-only')} prose only`;
}

function reasons(rules: readonly LabelledRule[], { colors, width }: Style): string[] {
  const distinct = new Set(rules.flatMap(({ enforced }) => enforced.why ?? []));
  return [...distinct].flatMap((why) => wrap(printable(`! ${why}`), width, '  ', '    ').map(colors.yellow));
}

/** Every rule, by file. */
export function renderRules(rules: readonly LabelledRule[], style: Style): string[] {
  const { colors, width } = style;
  const files = [...groupBy(rules, ({ file }) => file)].flatMap(([file, own]) => [
    `${colors.bold(style.path(file))}  ${colors.dim(own[0].layer)}`,
    ...own.flatMap((rule) => {
      const start = `${colors.dim(String(rule.line).padStart(5))}  ${padded(enforcementLabel(rule.enforced, style), LABEL_WIDTH)}  `;
      return wrap(ruleText(rule), width, start, ' '.repeat(widthOf(start)));
    }),
    '',
  ]);
  return [...files, countLabels(rules), ...reasons(rules, style)];
}

/** For the overview: only the rules that a control backs. */
export function renderBackedRules(rules: readonly LabelledRule[], style: Style): string[] {
  const backed = rules.filter(({ enforced }) => enforced.controls.length > 0);
  const rows = backed.map((rule) => {
    const start = `  ${padded(enforcementLabel(rule.enforced, style), LABEL_WIDTH)}  ${showPlace(style, rule)}  `;
    return start + clip(ruleText(rule), Math.max(20, style.width - widthOf(start)));
  });
  return section('Backed by a control', countLabels(rules), [...rows, ...reasons(backed, style)], style);
}
