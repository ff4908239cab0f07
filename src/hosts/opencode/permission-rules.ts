import type { PermissionRule } from '../../model/hook.ts';
import { relativePosix } from '../../system/paths.ts';
import { isRecord } from '../../system/values.ts';
import { matchesCommandPattern, matchesWildcard } from '../hooks/matchers.ts';
import type { Matching, Subject } from '../hooks/subject.ts';
import type { SettingsFile } from '../loading/settings-file.ts';
import { dialect } from './hook-dialect.ts';

const isEffect = (value: unknown): value is PermissionRule['effect'] =>
  value === 'allow' || value === 'ask' || value === 'deny';

const byPattern = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : [['*', value]]);

function covers(root: string, kind: string, pattern: string, { tool, commands, files }: Subject): boolean {
  if (!matchesWildcard(kind, dialect.tools.write.includes(tool) ? 'edit' : tool)) return false;
  const texts = [...commands.map((words) => words.join(' ')), ...files.map((file) => relativePosix(root, file))];
  return pattern === '*' || texts.some((text) => matchesCommandPattern(pattern, text));
}

/** In the order in which the host tries them: the last that fits decides. */
export const matchingRules = (files: readonly SettingsFile[], root: string): Matching[] =>
  files.flatMap(({ file, layer, value, lineOf }) =>
    byPattern(value['permission']).flatMap(([kind, patterns]) =>
      byPattern(patterns).flatMap(([pattern, effect]): Matching[] => {
        if (!isEffect(effect)) return [];
        const [line, rule] = [lineOf('permission', kind, pattern), pattern === '*' ? kind : `${kind}(${pattern})`];
        return [
          { rule: { file, line, layer, effect, rule }, covers: (subject) => covers(root, kind, pattern, subject) },
        ];
      }),
    ),
  );
