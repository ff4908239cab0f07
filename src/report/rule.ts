import type { Enforcement } from '../answers/enforced.ts';
import type { Rule } from '../model/rule.ts';
import { shortened } from '../system/words.ts';
import { printableLine, type Style } from './terminal.ts';

const MOST_CHARACTERS = 400;
const MOST_LEAD_IN_CHARACTERS = 60;

/** A rule as one line of text, with the lead-in that gives it its meaning, as in "Never: log card numbers". */
export function ruleText({ text, leadIns }: Rule): string {
  const leadIn = leadIns.at(-1);
  const start = leadIn?.replace(/[*_]+$/, '').endsWith(':') ? `${shortened(leadIn, MOST_LEAD_IN_CHARACTERS)} ` : '';
  return printableLine(shortened(start + text, MOST_CHARACTERS));
}

export function enforcementLabel({ status }: Enforcement, { colors }: Style): string {
  if (status === 'prose-only') return 'prose only';
  return status === 'enforced' ? colors.green('enforced') : colors.red('broken');
}
