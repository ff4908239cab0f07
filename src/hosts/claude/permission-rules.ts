import type { PermissionRule, Standing } from '../../model/hook.ts';
import { type HookFile, off } from '../hooks/entries.ts';
import { listAt } from '../json-values.ts';
import { dialect } from './hook-dialect.ts';

export interface ParsedRule {
  tool: string;
  /** What stands in the parentheses. Absent for a rule on the whole tool. */
  pattern?: string;
}

/** Undefined for a rule that the host skips as malformed. */
export function parseRule(rule: string): ParsedRule | undefined {
  const [, tool, pattern] = /^([^\s()]+)(?:\((.+)\))?$/s.exec(rule) ?? [];
  if (tool === undefined) return undefined;
  return pattern === undefined || pattern === '*' ? { tool } : { tool, pattern };
}

function flawOfRule(rule: string): Standing | undefined {
  const parsed = parseRule(rule);
  if (!parsed) return off('malformed', 'It is not in the form Tool or Tool(pattern).');
  const { tool, pattern } = parsed;
  if (pattern !== undefined && ['Write', 'MultiEdit', 'NotebookEdit'].includes(tool)) {
    return off('no-match', `Claude Code ignores a path in a ${tool} rule; Edit(path) covers every edit tool.`);
  }
  if ((tool === 'Edit' || tool === 'Read') && /^\/(Users|home)\/[^/*]+\/./.test(pattern ?? '')) {
    return off('no-match', 'A path with one leading slash starts from the project; an absolute one needs two.');
  }
  const meant = Object.values(dialect.tools)
    .flat()
    .find((known) => known !== tool && known.toLowerCase() === tool.toLowerCase());
  return meant === undefined ? undefined : off('no-match', `There is no tool "${tool}"; there is "${meant}".`);
}

export function rulesIn({ file, layer, value, lineOf }: HookFile, standing?: Standing): PermissionRule[] {
  return (['deny', 'ask', 'allow'] as const).flatMap((effect) =>
    listAt(value, 'permissions', effect).flatMap((rule, index) => {
      if (typeof rule !== 'string') return [];
      const line = lineOf('permissions', effect, index);
      return [{ file, line, layer, effect, rule, ...(standing ?? flawOfRule(rule)) }];
    }),
  );
}
