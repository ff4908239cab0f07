import path from 'node:path';
import { activeContexts, contextNames, INTERACTIVE } from '../policy/contexts.ts';
import type { Project } from '../stack/project.ts';

/** Whether a hook's code looks at something by which the context `name` is known. */
export function testsForContext(code: string, name: string, project: Project): boolean {
  const { policy, machine } = project;
  if (name === INTERACTIVE)
    return contextNames(policy).some((other) => other !== name && testsForContext(code, other, project));
  const words = new Set(code.split(/\W+/));
  if (words.has('RULEHOLD_CONTEXT') || code.includes(`.rulehold/${name}`)) return true;
  const signs = (policy.contexts ?? []).flatMap((context) => (context.name === name ? context.signs : []));
  if (signs.length === 0 && [...words].some((word) => word.split('_').includes(name.toUpperCase()))) return true;
  const isDeclared = signs.some(
    ({ env, payload, marker }) =>
      Object.keys({ ...env, ...payload }).some((key) => words.has(key.split('.').at(-1) ?? key)) ||
      (marker !== undefined &&
        [path.basename(path.dirname(marker)), path.basename(marker)].every((part) => code.includes(part))),
  );
  // The built-in signs are found by trying: would the variables that it names turn the context on?
  const holdsWith = (variables: string[]) =>
    activeContexts(policy, { ...machine, env: Object.fromEntries(variables.map((word) => [word, '1'])) }).includes(
      name,
    );
  return isDeclared || (holdsWith([...words].filter((word) => /^[A-Z_]+$/.test(word))) && !holdsWith([]));
}
