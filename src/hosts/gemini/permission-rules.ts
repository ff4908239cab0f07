import path from 'node:path';
import type { PermissionRule } from '../../model/hook.ts';
import type { Layer } from '../../model/source.ts';
import type { Machine } from '../../system/machine.ts';
import { peekText } from '../../system/text.ts';
import { stringAt, stringsOf, valueAt } from '../../system/values.ts';
import { tomlSettings } from '../codex/toml.ts';
import { filesIn } from '../hooks/files.ts';
import { matchesCommandPattern, matchesWildcard } from '../hooks/matchers.ts';
import type { Matching } from '../hooks/subject.ts';
import { listAt, numberAt } from '../json-values.ts';
import { type SettingsFile, settingsAt } from '../loading/settings-file.ts';
import { systemSettingsFileOf, userFolderOf } from './folders.ts';

/** `rule.rule` is a tool's name, with the start of a command in parentheses if it has one. */
function matching(rule: PermissionRule): Matching {
  const [, name = '', prefix] = /^([^(]*)(?:\((.*)\))?$/s.exec(rule.rule) ?? [];
  const starts = (words: string[]) => matchesCommandPattern(`${prefix} *`, words.join(' '));
  return { rule, covers: ({ tool, commands }) => matchesWildcard(name, tool) && (!prefix || commands.some(starts)) };
}

const EFFECTS: Record<string, PermissionRule['effect']> = { deny: 'deny', ask_user: 'ask' };

function policiesIn(machine: Machine, folder: string | undefined, layer: Layer): Matching[] {
  const entries = filesIn(machine, folder && path.join(folder, 'policies'), /\.toml$/).flatMap((file) => {
    const { value, lineOf } = tomlSettings(peekText(machine.fs, file) ?? '');
    return listAt(value, 'rule').map((written, index) => ({ written, file, line: lineOf('rule', index) }));
  });
  const priorityOf = ({ written }: { written: unknown }) => numberAt(written, 'priority') ?? 0;
  return entries
    .toSorted((a, b) => priorityOf(b) - priorityOf(a))
    .flatMap(({ written, file, line }) => {
      const place = { file, line, layer, effect: EFFECTS[stringAt(written, 'decision') ?? ''] ?? 'allow' };
      const prefixes = stringsOf(valueAt(written, 'commandPrefix'));
      const pattern = stringAt(written, 'commandRegex') ?? stringAt(written, 'argsPattern');
      return stringsOf(valueAt(written, 'toolName') ?? 'run_shell_command').flatMap((tool): Matching[] => {
        // These are tried on the host's own JSON form of the arguments, which rulehold does not rebuild.
        if (pattern !== undefined) return [{ rule: { ...place, rule: `${tool}(/${pattern}/)` }, covers: () => false }];
        const rules = prefixes.length === 0 ? [tool] : prefixes.map((prefix) => `${tool}(${prefix.trim()})`);
        return rules.map((rule) => matching({ ...place, rule }));
      });
    });
}

/** Strongest first. */
export function matchingRules(machine: Machine, files: readonly SettingsFile[]): Matching[] {
  const listed = (key: string, effect: PermissionRule['effect']) =>
    settingsAt(files, 'tools', key).flatMap(({ value, place, layer }) =>
      stringsOf(value).map((rule) => matching({ ...place, layer, effect, rule })),
    );
  return [
    ...policiesIn(machine, path.dirname(systemSettingsFileOf(machine)), 'managed'),
    ...listed('exclude', 'deny'),
    ...listed('allowed', 'allow'),
    ...policiesIn(machine, userFolderOf(machine), 'user'),
  ];
}
