import type { PermissionRule } from '../../model/hook.ts';
import { relativePosix } from '../../system/paths.ts';
import { isRecord } from '../../system/values.ts';
import { matchesCommandPattern, matchesWildcard } from '../hooks/matchers.ts';
import type { Matching, Subject } from '../hooks/subject.ts';
import type { SettingsContent, SettingsFault, SettingsFile } from '../loading/settings-file.ts';
import { dialect } from './hook-dialect.ts';

const isEffect = (value: unknown): value is PermissionRule['effect'] =>
  value === 'allow' || value === 'ask' || value === 'deny';

const byPattern = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : [['*', value]]);

/** Every setting under `permission`, as its kind, its pattern and its effect. */
const settingsIn = (config: Record<string, unknown>) =>
  byPattern(config['permission'] ?? {}).flatMap(([kind, patterns]) =>
    byPattern(patterns).map(([pattern, effect]) => ({ kind, pattern, effect })),
  );

/** One effect that the host does not know, such as "Deny", keeps it from starting. */
export function permissionFault({ value, lineOf }: SettingsContent): SettingsFault | undefined {
  const wrong = settingsIn(value).find(({ effect }) => !isEffect(effect));
  return (
    wrong && {
      line: lineOf('permission', wrong.kind, wrong.pattern),
      what: `gives the permission "${wrong.kind}" an unknown value`,
      remedy: 'Write "allow", "ask" or "deny".',
    }
  );
}

function covers(root: string, kind: string, pattern: string, { tool, commands, files }: Subject): boolean {
  if (!matchesWildcard(kind, dialect.tools.write.includes(tool) ? 'edit' : tool)) return false;
  const texts = [...commands.map((words) => words.join(' ')), ...files.map((file) => relativePosix(root, file))];
  return pattern === '*' || texts.some((text) => matchesCommandPattern(pattern, text));
}

/** In the order in which the host tries them: the last that fits decides. */
export const matchingRules = (files: readonly SettingsFile[], root: string): Matching[] =>
  files.flatMap(({ file, layer, value, lineOf }) =>
    settingsIn(value).flatMap(({ kind, pattern, effect }): Matching[] => {
      if (!isEffect(effect)) return [];
      const [line, rule] = [lineOf('permission', kind, pattern), pattern === '*' ? kind : `${kind}(${pattern})`];
      return [{ rule: { file, line, layer, effect, rule }, covers: (subject) => covers(root, kind, pattern, subject) }];
    }),
  );
