import { isInForce, type PermissionRule } from '../../model/hook.ts';
import type { Check, CheckExample } from '../check.ts';
import { jsonText } from './examples.ts';
import { at } from './found.ts';

const patternOf = ({ rule }: PermissionRule): string => rule.slice(rule.indexOf('('));

const denying = (rule: string): CheckExample => ({
  files: { 'repo/.claude/settings.json': jsonText({ permissions: { deny: [rule] } }) },
});

export const denyRuleIgnored: Check = {
  id: 'deny-rule-ignored',
  severity: 'error',
  summary: 'A deny or ask rule is written so that it matches no call.',
  explanation:
    'Claude Code ignores the path in `Write(path)`: only `Edit(path)` protects a file, and it covers Write too. It ' +
    'also skips a rule that is malformed or names a tool in the wrong case. Such a rule is left alone if one in force ' +
    'has the same pattern, since nothing is then lost.',
  bad: denying('Write(db/migrations/**)'),
  good: denying('Edit(db/migrations/**)'),
  run: ({ stacks }) =>
    stacks.flatMap(({ host, permissions }) => {
      const guards = permissions.filter(({ effect }) => effect !== 'allow');
      const covered = new Set(guards.filter(isInForce).map(patternOf));
      return guards
        .filter((rule) => (rule.cause === 'no-match' || rule.cause === 'malformed') && !covered.has(patternOf(rule)))
        .map((rule) => ({
          message: `The ${rule.effect} rule ${rule.rule} stops nothing. ${rule.inactive}`,
          remedy: 'Rewrite the rule, and try it with `rulehold drill --call`.',
          locations: [at(rule)],
          hosts: [host],
        }));
    }),
};
