import { enforcementIn } from '../answers/enforced.ts';
import { rulesOf } from '../markdown/rules.ts';
import type { Stack } from '../model/stack.ts';
import { type LabelledRule, renderRules } from '../report/stack/rules.ts';
import type { Project } from '../stack/project.ts';
import { resolveStack } from '../stack/resolve.ts';
import { report, type Session } from './session.ts';

export function labelRules(project: Project, stack: Stack): LabelledRule[] {
  const enforcementOf = enforcementIn(project, [stack]);
  return rulesOf([...stack.sent, ...stack.waiting]).map((rule) => ({ ...rule, enforced: enforcementOf(rule) }));
}

export function showRules(session: Session, project: Project, reading: string[]): void {
  const stack = resolveStack(project, project.hosts[0], reading);
  // With --for, the question is what applies to those files.
  const rules = labelRules(project, reading.length === 0 ? stack : { ...stack, waiting: [] });
  report(session, { host: stack.host, rules }, (style) => renderRules(rules, style));
}
